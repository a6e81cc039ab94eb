extends Node2D
## A jumper for each way of writing one, and other things that correct games do.

var clicked_at := Vector2.ZERO
var window_width := 0.0
var launches := 0
var step_length := 0.0

var _camera := Camera2D.new()
var _drawn := Node2D.new()
var _dice := RandomNumberGenerator.new()


func _ready() -> void:
	randomize()
	_dice.randomize()
	_count_launch()
	window_width = get_viewport_rect().size.x
	for way: String in Jumper.Way:
		var jumper := Jumper.new()
		jumper.name = way.to_pascal_case()
		jumper.way = Jumper.Way[way]
		add_child(jumper)
	_camera.name = "Camera"
	add_child(_camera)
	_drawn.name = "Drawn"
	add_child(_drawn)
	var timer := Timer.new()
	timer.timeout.connect(_drop_crate)
	add_child(timer)
	timer.start(0.45)
	_drop_crate()


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click:
		clicked_at = click.position


func _physics_process(delta: float) -> void:
	step_length = delta


func _process(delta: float) -> void:
	var followed: Jumper = $Polled
	var alpha := Engine.get_physics_interpolation_fraction()
	_drawn.position = followed.previous.lerp(followed.position, alpha)
	_camera.position = _camera.position.lerp(followed.position, 1 - exp(-5 * delta))
	_camera.offset.x = randf()


func _drop_crate() -> void:
	var crate := RigidBody2D.new()
	crate.position = Vector2(randf_range(0, 500), _dice.randf_range(-200, 0))
	add_child(crate)


func _count_launch() -> void:
	var saves := ConfigFile.new()
	saves.load("user://saves.cfg")
	launches = saves.get_value("", "launches", 0) + 1
	saves.set_value("", "launches", launches)
	saves.save("user://saves.cfg")
