package provider

import "github.com/tfschemakit/tfschemakit/statemigrate"

// history has one entry for each schema version that has been left behind.
var history = []statemigrate.Version{
	{Steps: []statemigrate.Step{ // 0 to 1
		statemigrate.Move("name", "hostname"),
		statemigrate.ToInt("rack"),
	}},
	{Steps: []statemigrate.Step{ // 1 to 2
		statemigrate.IntoBlock("image", "os", "user_data"),
		statemigrate.Reformat("id", "{id}", "machines/{id}"),
	}},
}
