std = "luajit+love"
files["stepscope.lua"] = { read_globals = { "newproxy" } }
