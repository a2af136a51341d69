package jsondoc

import (
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/tfschemakit/tfschemakit/internal/parse"
)

// Quote returns the canonical representation of a string.
func Quote(s string) string {
	quoted, _ := jsontext.AppendQuote(nil, s) // invalid UTF-8 becomes U+FFFD
	return string(quoted)
}

// unquote returns the value of a valid JSON string literal.
func unquote(literal string) string {
	if !strings.Contains(literal, `\`) {
		return literal[1 : len(literal)-1]
	}
	value, _ := jsontext.AppendUnquote(nil, literal) // the literal has been validated
	return string(value)
}

// IsCanonicalNumber reports whether s is a JSON number in its canonical representation.
func IsCanonicalNumber(s string) bool {
	number, err := parse.ReadDecimal(s)
	return err == nil && number.String() == s
}

// quoted writes the string that starts at i. Only \u and \/ have another spelling,
// so all that lies between those is copied at once.
func (r *rewriter) quoted(i int) (end int) {
	s, copied := r.source, i
	for i = skipPlain(s, i+1); s[i] != '"'; i = skipPlain(s, i) {
		switch s[i+1] {
		case '/':
			r.text, copied, i = append(r.text, s[copied:i]...), i+1, i+2
		case 'u':
			r.text, i = appendCodePoints(append(r.text, s[copied:i]...), s, i)
			copied = i
		default:
			i = skipCanonical(s, i+2)
		}
	}
	r.text = append(r.text, s[copied:i+1]...)
	return i + 1
}

// skipCanonical passes escapes that need no respelling, for as long as they are close
// together, as in JSON that is quoted inside JSON.
func skipCanonical(s string, i int) int {
	for near := i + 8; i < near && s[i] != '"'; i++ {
		if s[i] == '\\' {
			if s[i+1] == 'u' || s[i+1] == '/' {
				break
			}
			i, near = i+1, i+10
		}
	}
	return i
}

// appendCodePoints respells the run of \uXXXX that starts at i.
func appendCodePoints(text []byte, s string, i int) (_ []byte, end int) {
	const size = len(`\u0000`)
	for ; s[i] == '\\' && s[i+1] == 'u'; i += size {
		char := codeUnit(s[i : i+size])
		if utf16.IsSurrogate(char) {
			i += size
			char = utf16.DecodeRune(char, codeUnit(s[i:i+size]))
		}
		if char < rune(len(escaped)) && escaped[char] != "" {
			text = append(text, escaped[char]...)
		} else {
			text = utf8.AppendRune(text, char)
		}
	}
	return text, i
}

func codeUnit(s string) rune {
	return hexValue[s[2]]<<12 | hexValue[s[3]]<<8 | hexValue[s[4]]<<4 | hexValue[s[5]]
}

var hexValue = func() (values [256]rune) {
	for value, digit := range "0123456789abcdef" {
		values[digit], values[unicode.ToUpper(digit)] = rune(value), rune(value)
	}
	return values
}()

// escaped holds the canonical escape of each character that needs one.
var escaped = func() (escapes ['\\' + 1]string) {
	for char := range escapes {
		if quoted := Quote(string(rune(char))); quoted[1] == '\\' {
			escapes[char] = quoted[1 : len(quoted)-1]
		}
	}
	return escapes
}()

// skipPlain returns the position of the next quote or backslash. It tests eight bytes at a time.
func skipPlain(s string, i int) int {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	for ; i+8 <= len(s); i += 8 {
		b := s[i : i+8]
		word := uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
			uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
		// Subtraction sets the high bit of the first byte that is zero.
		if found := (((word ^ '"'*ones) - ones) | ((word ^ '\\'*ones) - ones)) &^ word & highBits; found != 0 {
			return i + bits.TrailingZeros64(found)/8
		}
	}
	for s[i] != '"' && s[i] != '\\' {
		i++
	}
	return i
}

// number writes the number that starts at start. Most need only lose the zeros that
// end their fraction.
func (r *rewriter) number(start int) (end int) {
	s := r.source
	end = skipDigits(s, start+1)
	significant := end
	if end < len(s) && s[end] == '.' {
		end = skipDigits(s, end+1)
		for significant = end; s[significant-1] == '0'; {
			significant--
		}
		if s[significant-1] == '.' {
			significant--
		}
	}
	if end < len(s) && (s[end] == 'e' || s[end] == 'E') {
		end = skipDigits(s, end+2) // past a sign or the first digit
	} else if significant-start <= parse.MaxZeroPadding && s[start:significant] != "-0" {
		r.text = append(r.text, s[start:significant]...)
		return end
	}
	var err error
	if r.text, err = parse.AppendCanonicalNumber(r.text, s[start:end]); err != nil {
		r.fail(tooLarge, end)
	}
	return end
}

func skipDigits(s string, i int) int {
	for i < len(s) && s[i]-'0' <= 9 {
		i++
	}
	return i
}
