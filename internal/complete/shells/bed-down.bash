# shellcheck shell=bash
_bed_down() {
	local offer
	COMPREPLY=()
	while IFS= read -r offer; do
		COMPREPLY+=("$(printf %q "$offer")")
	done < <("${COMP_WORDS[0]}" __complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _bed_down bed-down ctx-check wake-successor
