class_name Jumper
extends CharacterBody2D

const GRAVITY := 900.0
const JUMP_SPEED := 400.0
const RUN_SPEED := 220.0

var way: String
var previous := Vector2.ZERO

var _pressed := false
var _owed := 0.0


func _init(how: String) -> void:
	way = how


func _input(event: InputEvent) -> void:
	if way == "by-event" and event.is_action_pressed("jump"):
		_pressed = true


func _physics_process(delta: float) -> void:
	previous = position
	if way == "polled":
		_pressed = Input.is_action_just_pressed("jump")
	match way:
		"patrol":
			position.x = pingpong(Engine.get_physics_frames() * delta * RUN_SPEED, 70)
		"gravity-each-frame":
			_move(delta, 0)
		"per-frame", "variable-step", "clamped", "by-clock":
			pass
		_:
			_move(delta, delta)


func _process(delta: float) -> void:
	if way != "by-event":
		_pressed = Input.is_action_just_pressed("jump") or _pressed and way != "press-cleared"
	match way:
		"by-clock":
			position.x = 100 * sin(Time.get_ticks_msec() / 1000.0)
		"gravity-each-frame":
			velocity.y += GRAVITY / 60
		"per-frame":
			_move(1.0 / 60, 1.0 / 60)
		"variable-step":
			_move(delta, delta)
		"clamped":
			_owed += minf(delta, 1.0 / 60)
			while _owed > 0.9999 / 60:
				_move(1.0 / 60, 1.0 / 60)
				_owed -= 1.0 / 60


func _move(delta: float, falling: float) -> void:
	if _pressed and position.y == 0:
		velocity.y = -JUMP_SPEED
	_pressed = false
	velocity.x = RUN_SPEED * Input.get_action_strength("right")
	velocity.y += GRAVITY * falling
	position += velocity * delta
	if position.y > 0:
		position.y = 0
		velocity.y = 0
