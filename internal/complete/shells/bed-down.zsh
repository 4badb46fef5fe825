#compdef bed-down ctx-check wake-successor
_bed_down() {
	local -a offers
	offers=(${(f)"$($words[1] __complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
	if (($#offers)); then compadd -a offers; else _files; fi
}
compdef _bed_down bed-down ctx-check wake-successor
if [[ $funcstack[1] == _bed-down ]]; then _bed_down; fi
