"""Records a process that Thresher has not started.

Three processes take part. The tracker is the user's script, or the parent of the user's command. The relay passes the
output on, to where it would have gone and to the run. The run is a plain one, under a supervisor, whose script is
`TrackedScript`. Only the relay deals with Thresher's side, so that the user's process never notices when that goes.
"""
