-- Finds a game's numbers by path. A path starts at a global, or at a local that
-- one of the game's functions holds, such as `local player` in main.lua.

local DEEPEST, MOST_NUMBERS, MOST_ITEMS, MOST_FUNCTIONS = 5, 4000, 8, 20000

-- What is here before the game is loaded is not the game's.
local foreign = { [_G] = true }
for _, value in pairs(_G) do
  if type(value) == "table" then foreign[value] = true end
end

-- The order of pairs changes from run to run. Only keys that a path can spell are kept.
local function sortedKeys(t)
  local keys = {}
  for key in next, t do
    if type(key) == "string" and key:find("^[^.%[%]%c]+$") then keys[#keys + 1] = key end
  end
  table.sort(keys)
  for i = 1, MOST_ITEMS do
    if rawget(t, i) ~= nil then keys[#keys + 1] = i end
  end
  return keys
end

local function isGames(fn)
  local info = debug.getinfo(fn, "S")
  return info.what ~= "C" and info.source:find("^@") and not info.source:find("^@%.stepscope/")
    and info.source ~= "@conf.lua" and not info.source:find("stepscope%.lua$")
end

-- Returns every place where a path may start, as { name, read }, nearest to LÖVE's callbacks first.
local function findRoots()
  local roots, queue, seen = {}, {}, {}
  local function visit(value)
    local kind = type(value)
    if (kind == "function" or kind == "table" and not foreign[value]) and not seen[value] then
      seen[value], queue[#queue + 1] = true, value
    end
  end
  for _, name in ipairs(sortedKeys(_G)) do
    roots[#roots + 1] = { name = name, read = function() return rawget(_G, name) end }
  end
  for _, key in ipairs(sortedKeys(love)) do
    if type(love[key]) == "function" then visit(love[key]) end
  end
  for _, root in ipairs(roots) do visit(root.read()) end
  for _, name in ipairs(sortedKeys(package.loaded)) do visit(package.loaded[name]) end

  for place, value in ipairs(queue) do
    if place > MOST_FUNCTIONS then break end
    if type(value) == "table" then
      visit(getmetatable(value))
      for _, key in ipairs(sortedKeys(value)) do visit(rawget(value, key)) end
    elseif isGames(value) then
      for i = 1, debug.getinfo(value, "u").nups do
        local name, held = debug.getupvalue(value, i)
        if name ~= "self" then -- of which there are too many to tell apart
          roots[#roots + 1] = { name = name, read = function() return (select(2, debug.getupvalue(value, i))) end }
        end
        visit(held)
      end
    end
  end
  return roots
end

local function isBody(value) return type(value) == "userdata" and tostring(value):find("^Body: ") end

-- A body of love.physics keeps its position behind methods.
local function field(value, key)
  if key == "x" and isBody(value) then return value:getX() end
  if key == "y" and isBody(value) then return value:getY() end
  return value[key]
end

local function follow(root, keys)
  local value = root.read()
  for i = 2, #keys do value = field(value, keys[i]) end
  if type(value) == "boolean" then return value and 1 or 0 end
  return type(value) == "number" and value or nil
end

local function try(root, keys)
  local ok, number = pcall(follow, root, keys)
  return ok and number or nil
end

local paths = {}

-- Returns a list of { name, read }, where read gives a number or nil, and a function
-- that looks again for the start of any path that gives nil. That one is slow.
function paths.watch(names)
  local watched = {}
  for i, name in ipairs(names) do
    local w = { name = name, keys = {} }
    for key in name:gmatch("[^.%[%]]+") do w.keys[#w.keys + 1] = key:find("^%d+$") and tonumber(key) or key end
    function w.read() return w.root and try(w.root, w.keys) end
    watched[i] = w
  end
  return watched, function()
    local roots
    for _, w in ipairs(watched) do
      if not w.read() then
        roots = roots or findRoots()
        for _, root in ipairs(roots) do
          -- Failing a number, the first of that name is kept, for the rest may come later.
          if root.name == w.keys[1] and (not w.root or try(root, w.keys)) then w.root = root end
          if w.read() then break end
        end
      end
    end
  end
end

-- Calls found(path, number) for the numbers that are easiest to reach.
function paths.survey(found)
  local queue, seen, named, count = {}, {}, {}, 0
  local function visit(path, value, depth)
    if type(value) == "number" then
      count = count + 1
      found(path, value)
    elseif isBody(value) and not value:isDestroyed() then
      found(path .. ".x", value:getX())
      found(path .. ".y", value:getY())
    elseif type(value) == "table" and not seen[value] and not foreign[value] and depth < DEEPEST then
      seen[value], queue[#queue + 1] = true, { path, value, depth }
    end
  end
  for _, root in ipairs(findRoots()) do
    if not named[root.name] and root.read() ~= nil then
      named[root.name] = true
      visit(root.name, root.read(), 1)
    end
  end
  for _, item in ipairs(queue) do
    if count > MOST_NUMBERS then break end
    local path, t, depth = unpack(item)
    for _, key in ipairs(sortedKeys(t)) do
      visit(type(key) == "number" and path .. "[" .. key .. "]" or path .. "." .. key, rawget(t, key), depth + 1)
    end
  end
end

return paths
