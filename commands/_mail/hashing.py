"""No mail needs work before it runs any longer. This goes with its last import."""


def slow_work(request: object) -> tuple[()]:
    return ()
