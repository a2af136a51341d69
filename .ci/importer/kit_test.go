package main

import (
	"testing"

	"github.com/tfschemakit/tfschemakit/plantest"
)

func TestBothHalvesPlanThroughTheMux(t *testing.T) {
	server, err := newServer(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	const sdkState = `{"manifest": "a: 1", "tags": ["Web"], "disk_gb": "20"}`
	plantest.Run(t, plantest.Case{Server: server, Type: "importer_sdk", Steps: []plantest.Step{
		{State: sdkState, Config: "manifest = \"{a: 1}\"\ntags = [\"web\"]\ndisk_gb = 20", PlanOnly: true, Want: plantest.NoChange()},
		{State: sdkState, Config: "disk_gb = 10", PlanOnly: true, Want: plantest.Replace("disk_gb")},
	}})
	const frameworkState = `{"id": "1", "policy": "[1]"}`
	plantest.Run(t, plantest.Case{Server: server, Type: "importer_framework", Steps: []plantest.Step{
		{State: frameworkState, Config: "id = \"1\"\npolicy = \"[ 1 ]\"", PlanOnly: true, Want: plantest.NoChange()},
		{State: frameworkState, Config: "id = \"1\"\npolicy = \"[2]\"", PlanOnly: true, Want: plantest.Update("policy")},
	}})
}
