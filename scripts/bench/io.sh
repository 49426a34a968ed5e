# The reader and the writer beside their peers.

readers() {
    local baseline=${baselines[reader]-} all=("bench-readers "{proconio,split,input,marker,methods})
    use_input ints
    agree tokens "${all[@]}" ${baseline:+"$baseline"}
    race "${all[@]}" ${baseline:+"$baseline"}
    for way in 'input:`input!`' 'marker:`input!` with `Int`' 'methods:methods'; do
        row "reader on ints, ${way#*:}" "bench-readers ${way%%:*}" \
            baseline "$baseline" proconio "${all[0]}" split "${all[1]}"
    done
}

readers
