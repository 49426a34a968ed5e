# A panic or a signal stops deep inside a library. This goes up to the solution's own line.
import os

import gdb


def go_to_own_frame(stop):
    points = [point for point in getattr(stop, "breakpoints", []) if point.is_valid()]
    panicked = any("rust_panic" in (point.location or "") for point in points)
    frame = gdb.newest_frame() if panicked or isinstance(stop, gdb.SignalEvent) else None
    while frame:
        source = frame.find_sal().symtab
        if source and os.path.realpath(source.fullname()).endswith(os.environ["OJKIT_SOURCE"]):
            frame.select()
            return gdb.execute("frame")
        frame = frame.older()


gdb.events.stop.connect(go_to_own_frame)
