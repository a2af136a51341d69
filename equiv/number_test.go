package equiv_test

import (
	"testing"

	"github.com/tfschemakit/tfschemakit/equiv"
	"github.com/tfschemakit/tfschemakit/internal/testkit/formtest"
)

var numberPairs = []formtest.Pair{
	same("exponent", "4.32e+07", "43200000"),
	same("trailing zero", "0.50", "0.5"),
	same("capital exponent", "1E3", "1000"),
	same("negative exponent", "0.001", "1e-3"),
	same("same big integer", "9007199254740995.0", "9007199254740995"),
	same("fractional mantissa", "1.5e2", "150"),
	same("signs and bare point", "+.5", "0.5"),
	same("negative zero", "-0", "0"),
	same("huge exponent", "1e999999999", "0.1e1000000000"),
	differ("integers above 2^53", "9007199254740996", "9007199254740995"),
	differ("integer trailing zero", "10", "100"),
	differ("truncation", "1.2", "1.7"),
	differ("overflow", "1e400", "2e400"),
	differ("both unparseable", "low", "high"),
	differ("leading zero may be octal", "0644", "644"),
	differ("hexadecimal", "0x10", "16"),
	differ("thousands separator", "1,000", "1000"),
	differ("sign", "-1", "1"),
	differ("empty against zero", "", "0"),
}

func TestNumber(t *testing.T) { formtest.Form(t, equiv.Number, numberPairs) }

func FuzzNumber(f *testing.F) { formtest.Fuzz(f, equiv.Number, numberPairs) }

var boolPairs = []formtest.Pair{
	same("numeric true", "true", "1"),
	same("title case", "True", "true"),
	same("upper case", "FALSE", "false"),
	same("title case against digit", "False", "0"),
	differ("both unparseable", `{"feed":"f1"}`, `{"feed":"f2"}`),
	differ("opposite, mixed spelling", "0", "true"),
	differ("yes", "yes", "true"),
	differ("empty against false", "", "false"),
}

func TestBool(t *testing.T) { formtest.Form(t, equiv.Bool, boolPairs) }

func FuzzBool(f *testing.F) { formtest.Fuzz(f, equiv.Bool, boolPairs) }

var quantityPairs = []formtest.Pair{
	same("carried up", "3Ti", "3072Gi"),
	same("fraction", "1536Gi", "1.5Ti"),
	same("milli", "750m", "0.75"),
	same("whole cores", "2", "2000m"),
	same("milli-bytes", "1288490188800m", "1.2Gi"),
	same("plain bytes", "1Mi", "1048576"),
	same("exponent", "5M", "5e6"),
	same("half", "512Mi", "0.5Gi"),
	same("exa against exponent", "1E", "1E18"),
	differ("milli against mega", "1m", "1M"),
	differ("1000 against 1024", "1Gi", "1000Mi"),
	differ("one byte above 2^53", "8Pi", "9007199254740993"),
	differ("both unparseable", "big", "small"),
	differ("byte unit", "1G", "1GB"),
	differ("capital K", "1K", "1k"),
	differ("below a nano", "0.1n", "0.2n"),
	differ("suffix alone", "Gi", "0"),
	differ("exponent and suffix", "1e3k", "1M"),
}

func TestQuantity(t *testing.T) { formtest.Form(t, equiv.Quantity, quantityPairs) }

func FuzzQuantity(f *testing.F) { formtest.Fuzz(f, equiv.Quantity, quantityPairs) }

func TestFloat32(t *testing.T) {
	formtest.Form(t, equiv.Float32, []formtest.Pair{
		same("widened to float64", "0.0010000000474974513", "0.001"),
		same("exponent", "1e-3\n", "0.001"),
		same("integer above 2^24", "16777216", "16777217"),
		same("negative zero", "-0", "0"),
		differ("adjacent float32", "0.0010000002", "0.001"),
		differ("overflow", "1e39", "1e40"),
		differ("not a number", "NaN", "nan"),
		differ("hexadecimal", "0x1p0", "1"),
		differ("empty string", "", "0"),
	})
}
