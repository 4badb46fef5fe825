package viewer

import (
	"charm.land/glamour/v2/ansi"
	"charm.land/glamour/v2/styles"
)

// style keeps Glamour's layout but uses only the terminal's own colours, as package tui does.
func style() ansi.StyleConfig {
	const cyan, magenta = "6", "5"
	on := new(true)
	ink := func(colour string) ansi.StylePrimitive { return ansi.StylePrimitive{Color: &colour} }
	block := func(p ansi.StylePrimitive) ansi.StyleBlock { return ansi.StyleBlock{StylePrimitive: p} }

	s := styles.DarkStyleConfig
	s.Document.Color, s.Document.Margin = nil, new(uint(1))
	s.Heading.Color = new(cyan)
	s.H1 = block(ansi.StylePrimitive{Prefix: " ", Suffix: "\u00a0", Inverse: on})
	s.H2, s.H6 = ansi.StyleBlock{}, s.H5
	s.HorizontalRule = ansi.StylePrimitive{Faint: on, Format: "\n────────\n"}
	s.Link, s.LinkText = ansi.StylePrimitive{Underline: on}, ink(cyan)
	s.Image, s.ImageText.Color = s.Link, nil
	s.Code = block(ink(magenta))
	s.CodeBlock.Color = nil
	s.CodeBlock.Chroma = &ansi.Chroma{
		Comment: ansi.StylePrimitive{Italic: on}, Keyword: ink("#ansipurple"), NameFunction: ink("#ansiteal"),
		LiteralString: ink("#ansidarkgreen"), LiteralNumber: ink("#ansiteal"),
		GenericInserted: ink("#ansidarkgreen"), GenericDeleted: ink("#ansidarkred"),
	}
	return s
}
