extends Node2D
## The game of verifytest, in the variant that the variable CASE names. With none named, it also
## does other things that correct Godot games do.

var clicked_at := Vector2.ZERO
var window_width := 0.0
var last_drop := 0.0
var launches := 0
var step_length := 0.0

var _camera := Camera2D.new()
var _shown := Node2D.new()
var _dice := RandomNumberGenerator.new()


func _ready() -> void:
	randomize()
	_dice.randomize()
	_count_launch()
	window_width = get_viewport_rect().size.x
	var case := OS.get_environment("CASE")
	if case.begins_with("fixed-"):
		Engine.physics_ticks_per_second = case.trim_prefix("fixed-").to_int()
	_add("Player", Jumper.new(case))
	_add("Shown", _shown)
	_add("Camera", _camera)
	if case != "":
		return
	for way: String in ["polled", "by-event", "patrol", "by-clock"]:
		_add(way.to_pascal_case(), Jumper.new(way))
	var timer := Timer.new()
	timer.timeout.connect(_drop_crate)
	add_child(timer)
	timer.start(0.45)
	_drop_crate()


func _add(called: String, node: Node) -> void:
	node.name = called
	add_child(node)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_cancel"):
		get_tree().reload_current_scene()
	var click := event as InputEventMouseButton
	if click:
		clicked_at = click.position


func _physics_process(delta: float) -> void:
	step_length = delta


func _process(delta: float) -> void:
	var player: Jumper = $Player
	var share := 0.1 if player.way == "constant-lerp" else 1 - exp(-6 * delta)
	_shown.position = player.previous.lerp(player.position, Engine.get_physics_interpolation_fraction())
	_camera.position = _camera.position.lerp(player.position, share)
	_camera.offset.x = randf()


func _drop_crate() -> void:
	var crate := RigidBody2D.new()
	crate.position = Vector2(randf_range(0, 500), _dice.randf_range(-200, 0))
	last_drop = crate.position.x
	add_child(crate)


func _count_launch() -> void:
	var saves := ConfigFile.new()
	saves.load("user://saves.cfg")
	launches = saves.get_value("", "launches", 0) + 1
	saves.set_value("", "launches", launches)
	saves.save("user://saves.cfg")
