#compdef thresher
local -a offers
offers=(${(f)"$(thresher --complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
if (($#offers)); then
    compadd -a offers
else
    _files
fi
