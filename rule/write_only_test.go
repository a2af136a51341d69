package rule_test

import (
	"strings"
	"testing"

	"github.com/tfschemakit/tfschemakit/plantest"
	"github.com/tfschemakit/tfschemakit/rule"
)

var trackPassword = rule.TrackWriteOnly("password", "password_digest")

// newPasswordStep also checks the password that the API has afterwards, and that state does not reveal it.
func newPasswordStep(db *database, config string, outcome plantest.Outcome, expectedPassword string) plantest.Step {
	return plantest.Step{Config: config, Want: outcome, Check: func(t testing.TB, result plantest.Result) {
		if db.password != expectedPassword {
			t.Errorf("the API has the password %q, expected %q", db.password, expectedPassword)
		}
		if shown := result.State.GoString() + result.Plan; strings.Contains(shown, "secret") {
			t.Errorf("the state or plan contains the password: %s", shown)
		}
	}}
}

func TestTrackWriteOnly_Update(t *testing.T) {
	t.Parallel()
	forEachSDK(t, []rule.Rule{trackPassword}, func(t *testing.T, db *database, c plantest.Case) {
		failedUpdate := newPasswordStep(db, `password = "secret-3"`, plantest.Error(errUpdateFailed.Error()), "secret-2")
		failedUpdate.Drift = func() { db.failsUpdate = true }
		c.Steps = []plantest.Step{
			newPasswordStep(db, `password = "secret-1"`, plantest.Create(), "secret-1"),
			newPasswordStep(db, `password = "secret-2"`, plantest.Update("password_digest"), "secret-2"),
			failedUpdate,
			// The failed update must not have recorded the new digest.
			newPasswordStep(db, `password = "secret-3"`, plantest.Update("password_digest"), "secret-3"),
		}
		plantest.Run(t, c)
	})
}

func TestTrackWriteOnly_Replacement(t *testing.T) {
	t.Parallel()
	forEachSDK(t, []rule.Rule{trackPassword, rule.ReplaceOn(rule.AnyChange, "password")}, func(t *testing.T, db *database, c plantest.Case) {
		imported := newPasswordStep(db, `password = "secret-1"`, plantest.Update("password_digest"), "secret-1")
		imported.Import = "1"
		c.Steps = []plantest.Step{
			imported,
			{Config: `password = unknown("secret-1")`, Want: plantest.Update("password_digest"), PlanOnly: true},
			newPasswordStep(db, `password = "secret-2"`, plantest.Replace(), "secret-2"),
		}
		plantest.Run(t, c)
	})
}

func TestTrackWriteOnly_SaltDiffersByResource(t *testing.T) {
	t.Parallel()
	isSeen := map[string]bool{}
	forEachSDK(t, []rule.Rule{trackPassword}, func(t *testing.T, _ *database, c plantest.Case) {
		c.Steps = []plantest.Step{{Config: `password = "secret-1"`, Check: func(t testing.TB, result plantest.Result) {
			digest := result.State.GetAttr("password_digest").AsString()
			if isSeen[digest] || !strings.HasPrefix(digest, "pbkdf2-sha256$600000$") {
				t.Errorf("expected a new PBKDF2 digest, got %q", digest)
			}
			isSeen[digest] = true
		}}}
		plantest.Run(t, c)
	})
}

// The digest was computed by another PBKDF2 implementation, so this pins the stored format.
func TestTrackWriteOnly_StoredDigest(t *testing.T) {
	t.Parallel()
	forEachSDK(t, []rule.Rule{trackPassword}, func(t *testing.T, _ *database, c plantest.Case) {
		c.Steps = []plantest.Step{{
			State:  `{"id": "1", "password_digest": "pbkdf2-sha256$600000$AAECAwQFBgcICQoLDA0ODw$wwoiUN9mbcADSa4B7pGp7YQZmnwrCGKuyXt81mZdeik"}`,
			Config: `password = "secret-1"`, Want: plantest.NoChange(), PlanOnly: true,
		}}
		plantest.Run(t, c)
	})
}

func TestTrackWriteOnly_Version(t *testing.T) {
	t.Parallel()
	forEachSDK(t, []rule.Rule{rule.TrackWriteOnly("password", "password_version")}, func(t *testing.T, db *database, c plantest.Case) {
		c.Steps = []plantest.Step{
			{Config: `password = "secret-1"`, Want: plantest.Error("password_version must be set")},
			{Config: `password_version = 1`, Want: plantest.Error("password must be set")},
			newPasswordStep(db, "password = \"secret-1\"\npassword_version = 1", plantest.Create(), "secret-1"),
			newPasswordStep(db, "password = \"secret-2\"\npassword_version = 1", plantest.NoChange(), "secret-1"),
			newPasswordStep(db, "password = \"secret-3\"\npassword_version = 2", plantest.Update(), "secret-3"),
		}
		plantest.Run(t, c)
	})
}
