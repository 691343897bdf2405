_thresher() {
    mapfile -t COMPREPLY < <(thresher --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _thresher thresher
