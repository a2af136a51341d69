package docs_test

import (
	"context"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/fwequiv"
	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/plantest/fwtest"
)

// bucketResource has an API that returns the region in lower case.
type bucketResource struct{ resource.Resource }

func (r bucketResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	r.Resource.Create(ctx, req, resp)
	var region string
	resp.Diagnostics.Append(req.Plan.GetAttribute(ctx, path.Root("region"), &region)...)
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("region"), strings.ToLower(region))...)
}

func newBucket(region schema.StringAttribute) resource.Resource {
	return bucketResource{fwtest.Stub(schema.Schema{Attributes: map[string]schema.Attribute{"region": region}})}
}

func NewBucketResource() resource.Resource {
	region := schema.StringAttribute{
		Required:      true,
		PlanModifiers: []planmodifier.String{fwequiv.By(equiv.FoldCase), stringplanmodifier.RequiresReplace()},
	}
	bucket := newBucket(region)
	return fwequiv.Attach(bucket)
}

func TestRegionInUpperCase_FailsBeforeTheFix(t *testing.T) {
	newResource := func() resource.Resource {
		return newBucket(schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}})
	}
	plantest.Run(t, plantest.Case{
		Server6: fwtest.Server(newResource),
		Steps:   []plantest.Step{{Config: `region = "EU-West"`, Want: plantest.Error("inconsistent result after apply")}},
	})
}

func TestRegionInUpperCase(t *testing.T) {
	plantest.Run(t, plantest.Case{
		Server6: fwtest.Server(NewBucketResource),
		Steps:   []plantest.Step{{Config: `region = "EU-West"`, Want: plantest.Create()}},
	})
}

func TestRegionEdits(t *testing.T) {
	plantest.Run(t, plantest.Case{
		Server6: fwtest.Server(NewBucketResource),
		Steps: []plantest.Step{
			{Config: `region = "EU-West"`, Want: plantest.Create()},
			{Config: `region = "eu-west"`, Want: plantest.NoChange()},
			{Config: `region = "us-east"`, Want: plantest.Replace("region")},
			{Config: `region = unknown("eu-north")`, Want: plantest.Replace("region")},
		},
	})
}
