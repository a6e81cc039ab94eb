extends Node
## Plays one of verify's scripts under --fixed-fps, and prints the lines of a play.Run.
##
## A checkpoint lies on the edge of a step, where rounding may put that step into the next frame.
## So it is reached once both its frames and its steps are done, which may be between two steps.

const Probe := preload("stepscope.gd")
const Values := preload("values.gd")
const Inputs := preload("inputs.gd")

const PREFIX := "@stepscope "
const CHECKPOINT_RATE := 6
## Far more than the rounding in a sum of steps, and far less than a step. In seconds.
const ROUNDING := 1e-7
## Godot's editor warns that a shorter Timer depends on the frame rate. That fault must stay.
const SHORTEST_TIMER := 0.05

var _rate := 0
var _checkpoints: Array = []
var _last_frame := 0
var _survey := false
var _values: Values
var _lines := PackedStringArray()
var _noted: Dictionary = {}

var _frames := 0  # that have ended
var _stepped := 0.0  # in seconds, at a time scale of 1
var _steps := 0  # that have begun
var _last_step := []  # its scene and its length
var _reached := 0  # checkpoints
var _had_input := false

var _scenes := 0  # that have begun
var _phase := "between"
var _seeds_used: Dictionary = {}  # in this scene, by phase


func _init() -> void:
	if StepscopeHooks.driven:
		_seed()


func _enter_tree() -> void:
	if not StepscopeHooks.driven:
		queue_free()
		return
	var text := FileAccess.get_file_as_string(OS.get_environment("STEPSCOPE_SCRIPT"))
	var script: Dictionary = JSON.parse_string(text)
	var frames: Array = script["frames"]
	var watch: Array = script["watch"]
	_rate = script["rate"]
	_checkpoints = script["checkpoints"]
	_survey = script["survey"]
	_last_frame = frames.size() - 1
	var most_values: int = script["most_values"]
	_values = Values.new(get_node("/root/Stepscope") as Probe, watch, most_values)

	process_mode = PROCESS_MODE_ALWAYS
	process_priority = Probe.LAST
	process_physics_priority = Probe.LAST
	var tree := get_tree()
	# With no display the window is tiny, and games keep their players inside it.
	var width: int = ProjectSettings.get_setting("display/window/size/viewport_width")
	var height: int = ProjectSettings.get_setting("display/window/size/viewport_height")
	tree.root.size = Vector2i(width, height)
	for node in tree.root.find_children("*", "", true, false):
		if node.is_inside_tree():
			_arrive(node)
	tree.node_added.connect(_arrive)
	tree.node_removed.connect(_values.leave)
	tree.physics_frame.connect(_before_step)
	tree.process_frame.connect(_after_steps)
	tree.root.ready.connect(_start)


func _start() -> void:
	if Engine.physics_jitter_fix > 0:
		_note("physics_jitter_fix is set to 0.")
	Engine.physics_jitter_fix = 0
	_sample(0)


func _arrive(node: Node) -> void:
	_values.arrive(node)
	if node == get_tree().current_scene:
		_scenes += 1
		_seeds_used.clear()
		_seed()
	var timer := node as Timer
	if timer and timer.process_callback == Timer.TIMER_PROCESS_IDLE:
		if timer.wait_time >= SHORTEST_TIMER:
			timer.process_callback = Timer.TIMER_PROCESS_PHYSICS
			_note("Timer nodes of 0.05 s or more run in physics time.")
	var mixer := node as AnimationMixer
	if mixer and mixer.callback_mode_process == AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_IDLE:
		mixer.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
		_note("Animation players run in physics time.")


func _before_step() -> void:
	_set_clock()
	_stepped += 1.0 / Engine.physics_ticks_per_second
	_begin_phase("step")


func _after_steps() -> void:
	_set_clock()
	_begin_phase("frame")


# A timer of no length fires after the deferred calls and the game's own timers.
func _physics_process(delta: float) -> void:
	get_tree().create_timer(0, true, true).timeout.connect(_end_step)
	# A new scene or time scale waits for a frame's end, and so for more steps at a lower rate.
	if _last_step != [_scenes, delta]:
		_last_step = [_scenes, delta]
		_lines.append("change %d" % _steps)
	_steps += 1


func _process(_delta: float) -> void:
	if StepscopeHooks.driven:
		get_tree().create_timer(0).timeout.connect(_end_frame)


func _end_step() -> void:
	_sample(_frames + 1)
	Input.flush_buffered_events()


# Input waits in Godot's buffer until the next frame starts, as a player's does.
func _end_frame() -> void:
	_frames += 1
	_sample(_frames)


func _set_clock() -> void:
	StepscopeHooks.set_time(roundi((_frames + 1) * 1e6 / _rate))


# Steps, frames, and the input and signals between them each have their own random numbers, so that
# an effect in _process cannot change the game's luck. A seed moves on only once it has been used,
# so that a spawn which comes a step later, as it may after a change of scene, gets the same numbers.
func _begin_phase(phase: String) -> void:
	var next := randi()
	_seed()
	if next != randi():
		_seeds_used[_phase] = _seeds_used.get(_phase, 0) + 1
	_phase = phase
	_seed()


func _seed() -> void:
	seed(hash([StepscopeHooks.base_seed, _scenes, _phase, _seeds_used.get(_phase, 0)]))


func _sample(frame: int) -> void:
	if _reached == _checkpoints.size():
		return
	_begin_phase("between")
	var values := _values.lines()
	_lines.append("frame %d" % mini(frame, _last_frame))
	_lines.append_array(values)
	while _reached < _checkpoints.size() and _is_due(_reached):
		_lines.append("checkpoint %d 0" % _reached)
		_lines.append_array(values)
		_pass_checkpoint()
	print(PREFIX, ("\n" + PREFIX).join(_lines))
	_lines.clear()


func _is_due(checkpoint: int) -> bool:
	var time := float(checkpoint) / CHECKPOINT_RATE + ROUNDING
	var step := 1.0 / Engine.physics_ticks_per_second
	return _stepped + step > time and float(_frames + 1) / _rate > time


func _pass_checkpoint() -> void:
	_values.look_around()
	if _survey:
		_lines.append_array(_values.candidates())
	for input: Dictionary in _checkpoints[_reached]["input"]:
		Inputs.give(input)
		_had_input = true
	_reached += 1
	if _reached == _checkpoints.size():
		_finish()


func _finish() -> void:
	var needed := ceili(float(Engine.physics_ticks_per_second) / _rate)
	var cap := Engine.max_physics_steps_per_frame
	if needed > cap:
		var text := "At %d fps a frame needs %d steps, and max_physics_steps_per_frame is %d,"
		text += " so the game would slow down, which these runs cannot show."
		text += " Raise that cap, or lower the tick rate."
		_lines.append("doubt " + text % [_rate, needed, cap])
	_note("Random numbers are seeded, and the steps draw apart from _process.")
	if StepscopeHooks.clock_was_read:
		_note("Time.get_ticks_msec and its kin follow the frames.")
	_lines.append_array(_values.misgivings(_had_input))
	_lines.append("end")
	get_tree().quit()


func _note(text: String) -> void:
	if not _noted.has(text):
		_noted[text] = true
		_lines.append("note " + text)
