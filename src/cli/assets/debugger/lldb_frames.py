# A panic or a signal stops deep inside a library. This goes up to the solution's own line.
import os


def go_to_own_frame(debugger):
    thread = debugger.GetSelectedTarget().GetProcess().GetSelectedThread()
    for frame in thread:
        source = frame.GetLineEntry().GetFileSpec().fullpath
        if source and os.path.realpath(source).endswith(os.environ["OJKIT_SOURCE"]):
            return debugger.HandleCommand("frame select %d" % frame.GetFrameID())
