package transcript

import "io"

// The same bound on nesting as encoding/json.
const deepestNesting = 10000

// scanner checks and walks one line of JSON in constant memory, which
// encoding/json cannot do for a 15 MB string. After the first flaw every
// method does nothing, and the line counts as unparsed.
type scanner struct {
	window    []byte // unread bytes at hand
	source    io.ReaderAt
	next, end int64 // the part of the line not yet at hand
	buffer    []byte
	text      []byte // the latest string or number, if it was short
	depth     int
	flawed    bool
	readErr   error
}

// reset points the scanner at a line.
func (s *scanner) reset(source io.ReaderAt, l line) {
	*s = scanner{window: l.data, source: source, next: l.end, end: l.end, buffer: s.buffer, text: s.text}
	if l.data == nil {
		s.next = l.start
	}
	if s.peek() == 0xef {
		s.literal("\ufeff")
	}
}

// finished reports whether the line was one valid value and nothing else.
func (s *scanner) finished() bool {
	s.skipSpace()
	return !s.flawed && !s.fill()
}

func (s *scanner) fill() bool {
	if len(s.window) > 0 {
		return true
	}
	if s.next == s.end {
		return false
	}
	size := min(s.end-s.next, defaultBlockSize)
	if int64(len(s.buffer)) < size {
		s.buffer = make([]byte, size)
	}
	if n, err := s.source.ReadAt(s.buffer[:size], s.next); int64(n) < size {
		s.readErr = shrank(err)
		s.fail()
		return false
	}
	s.window, s.next = s.buffer[:size], s.next+size
	return true
}

func (s *scanner) fail() {
	s.flawed, s.window, s.next = true, nil, s.end
}

// peek returns the next byte, or 0 at the end; NUL is valid nowhere in JSON.
func (s *scanner) peek() byte {
	if !s.fill() {
		return 0
	}
	return s.window[0]
}

func (s *scanner) take() byte {
	b := s.peek()
	if b == 0 {
		s.fail()
		return 0
	}
	s.window = s.window[1:]
	return b
}

// skipSpace returns the first byte of the next token without taking it.
func (s *scanner) skipSpace() byte {
	for {
		b := s.peek()
		if b != ' ' && b != '\t' && b != '\r' {
			return b
		}
		s.take()
	}
}

func (s *scanner) literal(word string) {
	for i := range len(word) {
		if s.take() != word[i] {
			s.fail()
		}
	}
}

// skip passes over one value of any kind.
func (s *scanner) skip() {
	switch s.skipSpace() {
	case '{':
		s.object(func([]byte) { s.skip() })
	case '[':
		s.array(s.skip)
	case '"':
		s.quoted()
	case 't':
		s.literal("true")
	case 'f':
		s.literal("false")
	case 'n':
		s.literal("null")
	default:
		s.number()
	}
}

// object calls member with each key; member must consume the value, and may
// not keep the key. Any other kind of value is skipped.
func (s *scanner) object(member func(key []byte)) {
	s.container('{', '}', func() {
		if s.skipSpace() != '"' {
			s.fail()
		}
		s.quoted()
		s.skipSpace()
		s.literal(":")
		member(s.text)
	})
}

// array calls element to consume each element. Any other kind of value is skipped.
func (s *scanner) array(element func()) {
	s.container('[', ']', element)
}

func (s *scanner) container(opening, closing byte, item func()) {
	if s.skipSpace() != opening {
		s.skip()
		return
	}
	s.take()
	if s.depth++; s.depth > deepestNesting {
		s.fail()
	}
	for more := s.skipSpace() != closing; more && !s.flawed; {
		item()
		if more = s.skipSpace() == ','; more {
			s.take()
		}
	}
	if s.take() != closing {
		s.fail()
	}
	s.depth--
}

// word consumes a value and returns it if it is a short string.
func (s *scanner) word() string {
	if s.skipSpace() != '"' {
		s.skip()
		return ""
	}
	s.quoted()
	return string(s.text)
}
