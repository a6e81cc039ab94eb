std = "luajit+love"
max_line_length = 130
-- The shim's job is to replace parts of these.
files["shim"] = { globals = { "love", "os", "math" } }
