function love.conf(t)
  t.identity = "puppet"
  for module in pairs(t.modules) do t.modules[module] = module == "timer" end
end
