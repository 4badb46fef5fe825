package transcript

import "strconv"

const (
	mostTokens = 1e12
	notACount  = -1
)

// usage is the three counts that make up the size of a request.
type usage [3]int64

// size is notACount unless every part is one.
func (u usage) size() int64 {
	if min(u[0], u[1], u[2]) == notACount {
		return notACount
	}
	return u[0] + u[1] + u[2]
}

// measurement is what one line says about the context.
type measurement struct {
	kind, subtype string
	sidechain     bool
	tokens        int64
}

// reading returns what the line proves, if it proves anything.
func (m measurement) reading(ofSubagent bool) (Reading, bool) {
	switch {
	case m.sidechain && !ofSubagent:
		return Reading{}, false
	case m.kind == "system" && m.subtype == "compact_boundary":
		return Reading{State: Compacted}, true
	default:
		return Reading{State: Measured, Tokens: m.tokens}, m.kind == "assistant" && m.tokens > 0
	}
}

// garbled reports a reply whose size cannot be read. Passing over it would show an earlier, wrong size.
func (m measurement) garbled(ofSubagent bool) bool {
	return m.kind == "assistant" && m.tokens == notACount && (ofSubagent || !m.sidechain)
}

// measure reads the scanner's line. A line that does not parse says nothing.
func (s *scanner) measure() (m measurement) {
	s.object(func(key []byte) {
		switch string(key) {
		case "type":
			m.kind = s.word()
		case "subtype":
			m.subtype = s.word()
		case "isSidechain":
			m.sidechain = s.skipSpace() == 't'
			s.skip()
		case "message":
			m.tokens = s.messageSize()
		default:
			s.skip()
		}
	})
	if !s.finished() {
		return measurement{}
	}
	return m
}

func (s *scanner) messageSize() (tokens int64) {
	s.object(func(key []byte) {
		if string(key) == "usage" {
			tokens = s.usageSize()
		} else {
			s.skip()
		}
	})
	return tokens
}

// usageSize prefers the last message iteration: the top level adds up all of them.
func (s *scanner) usageSize() int64 {
	var total usage
	var last *usage
	s.object(func(key []byte) {
		if string(key) == "iterations" {
			last = s.lastMessageIteration()
		} else {
			s.usagePart(key, &total)
		}
	})
	if last != nil {
		return last.size()
	}
	return total.size()
}

func (s *scanner) lastMessageIteration() (last *usage) {
	s.array(func() {
		var iteration usage
		var kind string
		s.object(func(key []byte) {
			if string(key) == "type" {
				kind = s.word()
			} else {
				s.usagePart(key, &iteration)
			}
		})
		if kind == "message" {
			last = &iteration
		}
	})
	return last
}

func (s *scanner) usagePart(key []byte, into *usage) {
	switch string(key) {
	case "input_tokens":
		into[0] = s.count()
	case "cache_read_input_tokens":
		into[1] = s.count()
	case "cache_creation_input_tokens":
		into[2] = s.count()
	default:
		s.skip()
	}
}

// count consumes a value: null is 0, and a whole number may be spelled 1000.0 or 1e3.
func (s *scanner) count() int64 {
	first := s.skipSpace()
	s.skip()
	if first == 'n' {
		return 0
	}
	if first != '-' && (first < '0' || first > '9') || len(s.text) == longestKept {
		return notACount
	}
	n, err := strconv.ParseFloat(string(s.text), 64)
	if err != nil || n < 0 || n > mostTokens || n != float64(int64(n)) {
		return notACount
	}
	return int64(n)
}
