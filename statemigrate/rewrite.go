package statemigrate

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfschemakit/tfschemakit/equiv"
)

// Rewrite replaces a string, which may be the "id", with its canonical string under f. "" is
// unchanged. A string that f cannot parse is an error, which omits the message of f, since
// that may quote the value.
func Rewrite(path string, f equiv.Form) Step {
	return rewrite("Rewrite", path, f == nil, func(_ context.Context, s string, _ any) (string, error) {
		canonical, err := f(s)
		if err != nil {
			return "", errors.New("the value does not parse")
		}
		return canonical, nil
	})
}

// RewriteFunc replaces a string with the result of f, which is not called for "". meta is the
// provider's configured client, so f can look up a new id. It is nil when Terraform reads
// state without configuring the provider. An error from f is shown to the user, so it must
// not contain the value.
func RewriteFunc(path string, f func(ctx context.Context, old string, meta any) (string, error)) Step {
	return rewrite("RewriteFunc", path, f == nil, f)
}

func rewrite(name, path string, isNil bool, f func(context.Context, string, any) (string, error)) Step {
	return Step{name, func(b *builder) action {
		if isNil {
			b.errorf("the function for %q is nil", path)
		}
		at := b.source(path)
		b.traceInput(at, tftypes.String)
		return convert(at, onString(func(r *run, s string) (string, error) { return f(r.ctx, s, r.meta) }))
	}}
}

func onString(f func(r *run, s string) (string, error)) action {
	return func(r *run, v any) (any, error) {
		s, ok := v.(string)
		switch {
		case !ok:
			return nil, newKindError("a string", v)
		case s == "":
			return s, nil
		}
		return f(r, s)
	}
}
