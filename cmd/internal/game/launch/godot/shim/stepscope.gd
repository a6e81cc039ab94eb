extends Node
## Stepscope's probe for Godot 4. It shows the project's physics loop in the scope, which can
## then change its tick rate, step cap and time scale, and put it under load.
##
## "stepscope myproject" needs no probe. To run from the editor instead, add this file under
## Project Settings > Globals > Autoload as "Stepscope", and start:
##     stepscope --listen
##     STEPSCOPE=127.0.0.1:16667 godot --editor
##
## It does nothing unless that variable is set, and never waits for the scope. A scope that goes
## away takes its load and its pause with it, and is found again when it returns.

## Godot runs the highest priority last.
const LAST := 0x7fffffff
## The first frames load the scene and compile its shaders, and are no part of play.
const LOADING_FRAMES := 10
## By this frame, a watched path that names nothing is probably misspelt.
const PATIENCE_FRAMES := 60
const DIAL_EVERY_USEC := 500_000
const LISTEN_EVERY_USEC := 20_000
## A sleep may overshoot by a tick of Windows's timer, so the end of a load is spun.
const SPIN_USEC := 16_000
const MOST_LOAD_USEC := 60_000_000
## A step cap that is never reached, since Godot's cannot be switched off.
const NO_CAP := 1_000_000_000
const MAX_LINE_BYTES := 1024
const MAX_TEXT_CHARACTERS := 240
## Unsent bytes. Past this, frames are counted as lost.
const FULL := 65536

## What the game has passed to watch(), by name.
var watched: Dictionary = {}

var _port := 0
var _peer: StreamPeerTCP
var _connected := false
var _dialled := -DIAL_EVERY_USEC
var _listened := 0
var _heard := ""
var _unsent := PackedByteArray()
var _lost := 0
var _told: Dictionary = {}  # the last value sent, by the start of its line

var _load: Dictionary = {"step-cost": 0, "draw-cost": 0, "stall": 0}  # in microseconds
var _next_stall := 0
var _scope_paused := false
var _was_paused := false  # before the scope paused it

var _paths := OS.get_environment("STEPSCOPE_WATCH").split("\n", false)
var _scene := ""
var _early_mark := ""  # the latest from before the connection, as from a _ready
var _steps_matter := false
var _frame_began := 0
var _frame_time := 0
var _steps := 0
var _step := 0.0  # in seconds, when the frame began
var _refresh := 0.0  # the display's period, in seconds


## Puts a label on the timeline, such as a wave's name.
func mark(text: String) -> void:
	if not _connected:
		_early_mark = text
	elif _unsent.size() < FULL:
		_write("mark " + _one_line(text))


## Graphs a value in the scope, and has "stepsim verify" judge it.
func watch(label: String, value: float) -> void:
	watched[label] = value


## Returns the numbers at a path such as "Player:position", by name: one, or one for each axis.
## The node is looked for under the scene, under the root, and then at any depth.
func read(path: String) -> Dictionary:
	var where := path.get_slice(":", 0)
	var node: Node = get_tree().current_scene
	if node and where != "":
		node = node.get_node_or_null(where)
	if not node:
		node = get_tree().root.get_node_or_null(where)
	if not node and where != "":
		node = get_tree().root.find_child(where, true, false)
	if not node or where == path:
		return {}
	var value: Variant = node.get_indexed(path.substr(where.length()))
	match typeof(value):
		TYPE_BOOL, TYPE_INT, TYPE_FLOAT:
			return {path: type_convert(value, TYPE_FLOAT)}
		TYPE_VECTOR2, TYPE_VECTOR2I:
			var v: Vector2 = value
			return {path + ":x": v.x, path + ":y": v.y}
		TYPE_VECTOR3, TYPE_VECTOR3I:
			var v: Vector3 = value
			return {path + ":x": v.x, path + ":y": v.y, path + ":z": v.z}
	return {}


func _ready() -> void:
	set_process(false)
	var address := OS.get_environment("STEPSCOPE")
	if address == "" or Engine.has_meta("stepscope"):
		return
	var port := address.trim_prefix("127.0.0.1:")
	_port = port.to_int() if port != address and port.is_valid_int() else 0
	if _port < 1 or _port > 65535:
		printerr('stepscope: STEPSCOPE is "%s"; want 127.0.0.1:PORT' % address)
		return
	Engine.set_meta("stepscope", true)  # so that a second copy of this probe stays idle
	process_mode = PROCESS_MODE_ALWAYS
	process_priority = LAST
	set_process(true)
	get_tree().physics_frame.connect(_before_step)
	get_tree().process_frame.connect(_after_steps)
	get_tree().node_added.connect(_inspect)
	for node in get_tree().root.find_children("*", "", true, false):
		_inspect(node)


# A game that moves only in _process cannot judder, however its steps fall.
func _inspect(node: Node) -> void:
	if not _steps_matter and not node.is_queued_for_deletion():
		var rigid := node is RigidBody2D or node is RigidBody3D
		_steps_matter = rigid or node.has_method("_physics_process")


func _exit_tree() -> void:
	_write("bye")
	_exchange()


func _process(_delta: float) -> void:
	var scene := get_tree().current_scene
	if _connected and scene and scene.scene_file_path != _scene:
		_scene = scene.scene_file_path
		mark(_scene.get_file())
	if _connected and _unsent.size() < FULL:
		var values := watched.duplicate()
		for path in _paths:
			var numbers := read(path)
			values.merge(numbers)
			if not numbers and Engine.get_process_frames() == PATIENCE_FRAMES:
				printerr("stepscope: --watch %s names no number yet; want NODE:PROPERTY" % path)
		for label: String in values:
			_write("watch %s %s" % [String.num_scientific(values[label]), _one_line(label)])
	_exchange()


# Delta is smoothed and cut by the step cap, so frames are timed by the clock.
func _begin_frame() -> void:
	var now := Time.get_ticks_usec()
	_frame_time = now - _frame_began
	_frame_began = now
	_step = 1.0 / Engine.physics_ticks_per_second
	if not _connected and Engine.get_process_frames() >= LOADING_FRAMES:
		_dial()
	if _connected and _unsent.size() < FULL:
		_tell_settings()


func _before_step() -> void:
	if _steps == 0:
		_begin_frame()
	_steps += 1
	if not _paused():
		_spend("step-cost")


# The physics server has stepped by now too, so the steps' cost includes it.
func _after_steps() -> void:
	var cost := Time.get_ticks_usec() - _frame_began
	if _steps == 0:
		_begin_frame()
	var steps := 0 if _paused() else _steps  # Godot ticks through a pause, but nothing moves
	_steps = 0
	if not _connected:
		return
	if _unsent.size() >= FULL:
		_lost += 1
	elif _lost > 0:
		_write("lost %d" % (_lost + 1))  # this frame too, whose settings may not have been told
		_lost = 0
	else:
		var left := roundi(Engine.get_physics_interpolation_fraction() * _step * 1e9)
		_tell("paused", str(int(get_tree().paused and not _scope_paused)))
		_write("frame %d %d %d %d" % [_frame_time * 1000, steps, left, cost * 1000 * signi(steps)])
	_spend("draw-cost")
	_load["stall"] = _next_stall
	_next_stall = 0
	_spend("stall")


func _paused() -> bool:
	return get_tree().paused or Engine.time_scale == 0


func _tell_settings() -> void:
	var cap := Engine.max_physics_steps_per_frame
	var interpolates: bool = get_tree().get("physics_interpolation") == true
	var jitter_fix := Engine.physics_jitter_fix
	# The jitter fix borrows part of a step. Delta smoothing holds back up to a refresh.
	var borrows := jitter_fix * _step + maxf(_step, _refresh)
	_tell("about engine", "godot-default" if jitter_fix > 0 else "godot")
	if interpolates or _steps_matter:
		_tell("about interpolates", str(int(interpolates)))
	_tell("about borrows", str(roundi(borrows * 1e9)))
	_tell("has step", str(int(1e9 / Engine.physics_ticks_per_second)))
	_tell("has max-steps", str(0 if cap >= NO_CAP else cap))
	_tell("has speed", "0" if _scope_paused else String.num(Engine.time_scale))


func _tell(start: String, value: String) -> void:
	if _told.get(start, "") != value:
		_told[start] = value
		_write(start + " " + value)


func _write(line: String) -> void:
	if _connected:
		_unsent.append_array((line + "\n").to_utf8_buffer())


func _one_line(text: String) -> String:
	return text.left(MAX_TEXT_CHARACTERS).replace("\n", " ").strip_escapes()


func _obey(words: PackedStringArray) -> void:
	if words.size() >= 2 and words[0] == "stall" and _is_load(words[1]):
		_next_stall = roundi(words[1].to_float() / 1000)
		if _next_stall == 0:
			_load["stall"] = 0
	if words.size() < 3 or words[0] != "set":
		return
	var key := words[1]
	var value := words[2].to_float() if words[2].is_valid_float() else -1.0
	_told.erase("has " + key)  # even a refusal is answered
	if key in ["step-cost", "draw-cost"] and _is_load(words[2]):
		_load[key] = roundi(value / 1000)
	elif key == "step" and value >= 1e5 and value <= 1e9:
		Engine.physics_ticks_per_second = roundi(1e9 / value)
	elif key == "max-steps" and value >= 0 and value < NO_CAP:
		Engine.max_physics_steps_per_frame = int(value) if value >= 1 else NO_CAP
	elif key == "speed" and value == 0:
		_pause(true)
	elif key == "speed" and value >= 0.01 and value <= 100:
		_pause(false)
		Engine.time_scale = value


func _is_load(nanoseconds: String) -> bool:
	var usec := nanoseconds.to_float() / 1000
	return nanoseconds.is_valid_int() and usec >= 0 and usec <= MOST_LOAD_USEC


# A time scale of 0 would still run every script, with a delta that some divide by.
func _pause(on: bool) -> void:
	if on == _scope_paused:
		return
	if on:
		_was_paused = get_tree().paused
	_scope_paused = on
	get_tree().paused = on or _was_paused


# Waits out a load, which the scope may change meanwhile.
func _spend(what: String) -> void:
	var began := Time.get_ticks_usec()
	var now := began
	while now - began < _load[what]:
		if _load[what] - (now - began) > SPIN_USEC:
			OS.delay_usec(1000)
		if now - _listened >= LISTEN_EVERY_USEC:
			_exchange()
		now = Time.get_ticks_usec()


func _dial() -> void:
	if _frame_began - _dialled >= DIAL_EVERY_USEC and not _is_up():
		_dialled = _frame_began
		_peer = StreamPeerTCP.new()
		_peer.connect_to_host("127.0.0.1", _port)
	if not _is_up():
		return
	_connected = true
	_peer.set_no_delay(true)
	var hz := DisplayServer.screen_get_refresh_rate()
	_refresh = 1 / hz if hz > 0 else 0.0
	var title: String = ProjectSettings.get_setting("application/config/name", "")
	_write("stepscope-probe 1 " + _one_line(title))
	_write("about language gdscript\nabout whole-hz 1\nabout speed-scales-step 1")
	if _early_mark != "":
		mark(_early_mark)
		_early_mark = ""


func _is_up() -> bool:
	return _peer and _peer.poll() == OK and _peer.get_status() == StreamPeerTCP.STATUS_CONNECTED


func _exchange() -> void:
	_listened = Time.get_ticks_usec()
	if not _connected:
		return
	if not _is_up():
		_hang_up()
		return
	var waiting := mini(_peer.get_available_bytes(), 4 * MAX_LINE_BYTES)
	if waiting > 0:
		var lines := (_heard + _peer.get_string(waiting)).split("\n")
		_heard = lines[-1].left(MAX_LINE_BYTES)
		for line in lines.slice(0, -1):
			if line.length() < MAX_LINE_BYTES:
				_obey(line.split(" "))
	if not _unsent.is_empty():
		var sent: int = _peer.put_partial_data(_unsent)[1]
		_unsent = _unsent.slice(sent)


func _hang_up() -> void:
	_connected = false
	_peer = null
	_heard = ""
	_scene = ""
	_unsent.clear()
	_told.clear()
	_lost = 0
	_next_stall = 0
	for what: String in _load:
		_load[what] = 0
	_pause(false)
