# Backs off as D-4 describes, in the shared queue of D-1.
def delay_seconds(attempt: int) -> int:
    return min(2**attempt, 3600)
