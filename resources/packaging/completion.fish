function __thresher_offers
    set -l begun (commandline -ct)
    thresher --complete (commandline -opc)[2..] "$begun" 2>/dev/null
end
complete -c thresher -n 'count (__thresher_offers) >/dev/null' -f -a '(__thresher_offers)'
