package rule_test

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	fw "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfschemakit/tfschemakit/customizediff"
	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/plantest/fwtest"
	"github.com/tfschemakit/tfschemakit/rule"
)

// database is one remote object, with a resource for each SDK. Both have the attributes
// name, legacy_name, note, password (write-only), password_digest and password_version.
type database struct {
	name, password string
	// failsUpdate makes the next Update fail.
	failsUpdate bool
}

var errUpdateFailed = errors.New("the API rejected the update")

// forEachSDK calls run with a new database, and a case that has rules attached.
func forEachSDK[T interface{ Run(string, func(T)) bool }](t T, rules []rule.Rule, run func(t T, db *database, c plantest.Case)) {
	cases := map[string]func(*database, []rule.Rule) plantest.Case{"SDK": newSDKCase, "framework": newFrameworkCase}
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		t.Run(name, func(t T) {
			db := new(database)
			run(t, db, cases[name](db, rules))
		})
	}
}

func newSDKCase(db *database, rules []rule.Rule) plantest.Case {
	read := func(_ context.Context, d *sdk.ResourceData, _ any) diag.Diagnostics {
		return diag.FromErr(d.Set("name", db.name))
	}
	write := func(ctx context.Context, d *sdk.ResourceData, meta any) diag.Diagnostics {
		if db.failsUpdate {
			db.failsUpdate = false
			return diag.FromErr(errUpdateFailed)
		}
		password := d.GetRawConfig().GetAttr("password")
		if !password.IsNull() && (d.Id() == "" || d.HasChanges("password_digest", "password_version")) {
			db.password = password.AsString()
		}
		d.SetId("1")
		db.name = d.Get("name").(string)
		return read(ctx, d, meta)
	}
	return plantest.Case{Resource: customizediff.Attach(&sdk.Resource{
		Schema: map[string]*sdk.Schema{
			"name":             {Type: sdk.TypeString, Optional: true},
			"legacy_name":      {Type: sdk.TypeString, Optional: true},
			"note":             {Type: sdk.TypeString, Optional: true},
			"password":         {Type: sdk.TypeString, Optional: true, WriteOnly: true},
			"password_digest":  {Type: sdk.TypeString, Computed: true},
			"password_version": {Type: sdk.TypeInt, Optional: true},
		},
		CreateContext: write, ReadContext: read, UpdateContext: write, DeleteContext: sdk.NoopContext,
		Importer: &sdk.ResourceImporter{StateContext: sdk.ImportStatePassthroughContext},
	}, rules...)}
}

func newFrameworkCase(db *database, rules []rule.Rule) plantest.Case {
	return plantest.Case{Server6: fwtest.Server(func() resource.Resource { return fwequiv.Attach(databaseResource{db}, rules...) })}
}

type databaseResource struct{ db *database }

type databaseModel struct {
	ID              types.String `tfsdk:"id"`
	Name            types.String `tfsdk:"name"`
	LegacyName      types.String `tfsdk:"legacy_name"`
	Note            types.String `tfsdk:"note"`
	Password        types.String `tfsdk:"password"`
	PasswordDigest  types.String `tfsdk:"password_digest"`
	PasswordVersion types.Int64  `tfsdk:"password_version"`
}

func (databaseResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "test_resource"
}

func (databaseResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = fw.Schema{Attributes: map[string]fw.Attribute{
		"id":               fw.StringAttribute{Computed: true},
		"name":             fw.StringAttribute{Optional: true},
		"legacy_name":      fw.StringAttribute{Optional: true},
		"note":             fw.StringAttribute{Optional: true},
		"password":         fw.StringAttribute{Optional: true, WriteOnly: true},
		"password_digest":  fw.StringAttribute{Computed: true},
		"password_version": fw.Int64Attribute{Optional: true},
	}}
}

func (r databaseResource) write(ctx context.Context, config tfsdk.Config, plan tfsdk.Plan, prior databaseModel, state *tfsdk.State) {
	var configured, planned databaseModel
	config.Get(ctx, &configured)
	plan.Get(ctx, &planned)
	if !planned.PasswordDigest.Equal(prior.PasswordDigest) || !planned.PasswordVersion.Equal(prior.PasswordVersion) {
		r.db.password = configured.Password.ValueString()
	}
	r.db.name = planned.Name.ValueString()
	planned.ID = types.StringValue("1")
	if planned.PasswordDigest.IsUnknown() {
		planned.PasswordDigest = types.StringNull()
	}
	state.Set(ctx, planned)
}

func (r databaseResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	r.write(ctx, req.Config, req.Plan, databaseModel{}, &resp.State)
}

func (r databaseResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	if r.db.failsUpdate {
		r.db.failsUpdate = false
		resp.Diagnostics.AddError("Update failed", errUpdateFailed.Error())
		return
	}
	var prior databaseModel
	req.State.Get(ctx, &prior)
	r.write(ctx, req.Config, req.Plan, prior, &resp.State)
}

func (r databaseResource) Read(ctx context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
	name := types.StringNull()
	if r.db.name != "" {
		name = types.StringValue(r.db.name)
	}
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("name"), name)...)
}

func (databaseResource) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}

func (databaseResource) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("id"), req, resp)
}
