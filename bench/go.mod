module ftgo/bench

go 1.26.0

require ftgo v0.0.0

replace ftgo => ../
