package equiv

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// An xmlRewriter writes the tokens of encoding/xml in their canonical spelling, as
// they are read. White space is known to be indentation only when all the elements
// around it have ended, so it is written too, and taken out at the end.
type xmlRewriter struct {
	xmlText
	open                []xmlElement // the first stands for the document
	gaps                []int32      // where each run of white space that may be indentation starts in out
	hasRoot, hasDoctype bool
}

// Positions are int32 to save memory. The size limit keeps them in range.
type xmlElement struct {
	nameStart, nameEnd      int32 // in out
	outerGaps               int32 // how many gaps come before it
	hasChildren, keepsSpace bool
}

// rewriteXML reads a document that has no declaration and no CR.
func rewriteXML(s string, keepsReferences bool) (canonical string, hasDoctype bool, err error) {
	r := xmlRewriter{xmlText: xmlText{keepsReferences: keepsReferences}}
	r.reserve(s)
	decoder := xml.NewDecoder(strings.NewReader(s))
	for {
		start := decoder.InputOffset()
		// Token would replace prefixes with namespaces, but text may name prefixes too.
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) && r.hasRoot && r.outsideRoot() {
			r.closeElement()
			return r.withoutGaps(), r.hasDoctype, nil
		}
		if err != nil || !r.add(token, s[start:decoder.InputOffset()]) {
			line, _ := decoder.InputPos() // the decoder's own error quotes the text
			return "", false, fmt.Errorf("not well-formed XML at line %d", line)
		}
	}
}

// reserve estimates the room that s needs. Growing step by step would allocate several times as much.
func (r *xmlRewriter) reserve(s string) {
	count := func(text string) int { return strings.Count(s, text) }
	lines, tags := count("\n"), min(count("<"), len(s)/len("<a>"))
	escapes := len("&#10")*(lines+count("\t")) + len("&quot")*count(`"`)
	r.out = *bytes.NewBuffer(make([]byte, 0, len(s)+escapes+len("/a>")*count("/>")))
	r.open = make([]xmlElement, 1, 2+max(0, tags-count("</")-count("/>")))
	r.gaps = make([]int32, 0, min(lines, tags))
}

func (r *xmlRewriter) current() *xmlElement { return &r.open[len(r.open)-1] }

func (r *xmlRewriter) outsideRoot() bool { return len(r.open) == 1 }

// add takes a token, and the text that it was read from.
func (r *xmlRewriter) add(token xml.Token, written string) (ok bool) {
	switch token := token.(type) {
	case xml.StartElement:
		return (!r.hasRoot || !r.outsideRoot()) && r.startTag(token, written)
	case xml.EndElement:
		return !r.outsideRoot() && r.endTag(token)
	case xml.CharData:
		return r.text(token, written)
	case xml.Directive:
		return !r.hasRoot && !r.hasDoctype && r.doctype(written)
	case xml.ProcInst:
		if strings.EqualFold(token.Target, "xml") {
			return false
		}
	}
	r.current().hasChildren = true
	r.out.WriteString(written)
	return true
}

func (r *xmlRewriter) doctype(written string) (ok bool) {
	has := func(text string) bool { return strings.Contains(written, text) }
	// It can give any element an xml:space, also through an entity.
	r.hasDoctype, r.current().keepsSpace = true, has("xml:space") || has("<!ENTITY") && has("%")
	r.out.WriteString(written)
	return strings.HasPrefix(written, "<!DOCTYPE")
}

func (r *xmlRewriter) text(read xml.CharData, written string) (ok bool) {
	blank := strings.Trim(written, " \t\n") == ""
	switch {
	case r.outsideRoot():
		return blank
	case !blank:
		r.current().keepsSpace = true
	case strings.Contains(written, "\n"):
		r.gaps = append(r.gaps, int32(r.out.Len()))
	}
	if strings.HasPrefix(written, "<![CDATA[") {
		r.escape(xmlTextEscapes, string(read))
		return true
	}
	return r.characters(xmlTextEscapes, read, written)
}

func (r *xmlRewriter) startTag(tag xml.StartElement, written string) (ok bool) {
	if !r.respellValues(tag.Attr, written) {
		return false
	}
	slices.SortFunc(tag.Attr, func(a, b xml.Attr) int {
		return cmp.Or(strings.Compare(a.Name.Space, b.Name.Space), strings.Compare(a.Name.Local, b.Name.Local))
	})
	r.out.WriteByte('<')
	e := xmlElement{nameStart: int32(r.out.Len()), outerGaps: int32(len(r.gaps))}
	r.name(tag.Name)
	e.nameEnd = int32(r.out.Len())
	for i, a := range tag.Attr {
		if i > 0 && a.Name == tag.Attr[i-1].Name {
			return false
		}
		e.keepsSpace = e.keepsSpace || a == xml.Attr{Name: xml.Name{Space: "xml", Local: "space"}, Value: "preserve"}
		r.out.WriteByte(' ')
		r.name(a.Name)
		r.out.WriteString(`="`)
		r.out.WriteString(a.Value)
		r.out.WriteByte('"')
	}
	r.out.WriteByte('>')
	r.hasRoot, r.current().hasChildren = true, true
	r.open = append(r.open, e)
	return true
}

func (r *xmlRewriter) endTag(tag xml.EndElement) (matches bool) {
	r.out.WriteString("</")
	start, e := r.out.Len(), r.closeElement()
	r.name(tag.Name)
	matches = bytes.Equal(r.out.Bytes()[start:], r.out.Bytes()[e.nameStart:e.nameEnd])
	r.out.WriteByte('>')
	return matches
}

// closeElement forgets the gaps in the current element, at every depth, if they count.
func (r *xmlRewriter) closeElement() xmlElement {
	e := *r.current()
	if r.open = r.open[:len(r.open)-1]; e.keepsSpace || !e.hasChildren {
		r.gaps = r.gaps[:e.outerGaps]
	}
	return e
}

func (r *xmlRewriter) name(name xml.Name) {
	if name.Space != "" {
		r.out.WriteString(name.Space)
		r.out.WriteByte(':')
	}
	r.out.WriteString(name.Local)
}

func (r *xmlRewriter) withoutGaps() string {
	out := r.out.Bytes()
	kept, from := out[:0], 0
	for _, gap := range r.gaps {
		kept = append(kept, out[from:gap]...)
		from = int(gap) + bytes.IndexByte(out[gap:], '<')
	}
	return string(append(kept, out[from:]...))
}
