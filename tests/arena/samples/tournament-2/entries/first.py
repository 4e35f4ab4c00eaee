def choose(view):
    return view.legal[0]
