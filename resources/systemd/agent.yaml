# `thresher-agentd --config FILE --print-key`, as its user, prints the key for `thresher agent add`.
state: ~/.local/state/thresher/service
listen: tcp://0.0.0.0:7070
# From `thresher key` on the user's own machine.
allow: []

# Any of a server's settings may follow.
leave_free: 1
