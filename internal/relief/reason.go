package relief

// Why a session was relieved, as its seat's history says it.
const (
	ByHand    = "by hand"
	ByItself  = "by itself"
	Asked     = "asked"
	Automatic = "automatic"
	Undone    = "undo"
)
