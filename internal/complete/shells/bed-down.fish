function __bed_down_offers
    set -l words (commandline -opc)
    set -l partial (commandline -ct)
    set -l offers ($words[1] __complete $words[2..-1] "$partial" 2>/dev/null)
    if set -q offers[1]
        printf '%s\n' $offers
    else
        __fish_complete_path "$partial"
    end
end
for name in bed-down ctx-check wake-successor
    complete -c $name -f -a '(__bed_down_offers)'
end
