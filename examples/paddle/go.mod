module example.com/paddle

go 1.26.0

require example.com/headstart v0.0.0

replace example.com/headstart => ../..
