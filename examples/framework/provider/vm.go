package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/objectplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/tfschemakit/tfschemakit/equiv/sshform"
	"github.com/tfschemakit/tfschemakit/examples/internal/cloud"
	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/rule"
	"github.com/tfschemakit/tfschemakit/statemigrate"
)

func vmSchema() schema.Schema {
	account := schema.SingleNestedBlock{Attributes: map[string]schema.Attribute{
		"username": schema.StringAttribute{Optional: true},
		"keys": schema.ListAttribute{
			ElementType:   types.StringType,
			Optional:      true,
			Computed:      true,
			Default:       noStrings,
			Validators:    []validator.List{fwequiv.Valid(sshform.PublicKey)},
			PlanModifiers: []planmodifier.List{fwequiv.ByJoined("\n", sshform.PublicKey)},
		},
	}}
	return schema.Schema{
		Version: int64(len(vmHistory)),
		Attributes: map[string]schema.Attribute{
			"id":   idAttribute,
			"name": schema.StringAttribute{Required: true},
		},
		Blocks: map[string]schema.Block{"initialization": schema.SingleNestedBlock{
			Blocks:        map[string]schema.Block{"user_account": account},
			PlanModifiers: []planmodifier.Object{objectplanmodifier.RequiresReplace()},
		}},
	}
}

// With Required, the framework would ask for a username even where the block is absent.
var needsUsername = rule.InvalidIf(
	rule.And(rule.IsSet("initialization"), rule.Not(rule.IsSet("initialization.user_account.username"))),
	"it needs a user_account with a username", "initialization")

type vmResource struct{ crud[vm] }

// The SDK stores a block with MaxItems 1 as a list; here it is a single object.
var vmHistory = statemigrate.JSON(
	statemigrate.Version{Steps: []statemigrate.Step{ // 0 to 1
		statemigrate.FromList("initialization"),
		statemigrate.FromList("initialization.user_account"),
	}},
)

func (vmResource) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	return fwequiv.StateUpgraders(vmHistory, nil)
}

type vm struct {
	ID             types.String    `tfsdk:"id"`
	Name           types.String    `tfsdk:"name"`
	Initialization *initialization `tfsdk:"initialization"`
}

type initialization struct {
	UserAccount *account `tfsdk:"user_account"`
}

type account struct {
	Username string   `tfsdk:"username"`
	Keys     []string `tfsdk:"keys"`
}

func newVM(api *cloud.Client) resource.Resource {
	return fwequiv.Attach(vmResource{crud[vm]{
		name:   "vm",
		schema: vmSchema,
		create: func(ctx context.Context, c change[vm]) (string, error) {
			sent := cloud.VM{Name: c.plan.Name.ValueString()}
			if block := c.plan.Initialization; block != nil {
				sent.Username, sent.Keys = block.UserAccount.Username, block.UserAccount.Keys
			}
			return api.CreateVM(ctx, sent)
		},
		read: func(ctx context.Context, id string, m *vm) error {
			found, err := api.VM(ctx, id)
			if *m = (vm{Name: types.StringValue(found.Name)}); found.Username != "" || len(found.Keys) > 0 {
				m.Initialization = &initialization{&account{found.Username, found.Keys}}
			}
			return err
		},
		update: func(ctx context.Context, id string, c change[vm]) error {
			return api.RenameVM(ctx, id, c.plan.Name.ValueString())
		},
		delete: api.DeleteVM,
	}}, needsUsername, fwequiv.NullEqualsEmpty())
}
