function love.conf(t)
  t.identity = "stepscope-hopper"
  t.window.title, t.window.width, t.window.height = "Hopper", 800, 450
  t.modules.audio, t.modules.sound, t.modules.physics, t.modules.joystick = false, false, false, false
end
