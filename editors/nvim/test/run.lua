--- Runs the tests against the `declog` on $PATH, each in a Neovim and a workspace of its own:
---
---   nvim --clean --headless -n -l editors/nvim/test/run.lua [NAME]
local script = vim.fn.fnamemodify(arg[0], ':p')
local here = vim.fs.dirname(script)
package.path = here .. '/?.lua;' .. package.path

local TIMEOUT_MS = 120000

---@type table<string, fun()>
local tests = {}
for name in vim.fs.dir(here) do
  if vim.endswith(name, '_test.lua') then
    tests = vim.tbl_extend('error', tests, dofile(vim.fs.joinpath(here, name)))
  end
end

if arg[1] then
  local test = assert(tests[arg[1]], 'no test has that name')
  require('editor').set_up(vim.fs.dirname(here))
  local passed, failure = xpcall(test, debug.traceback)
  if not passed then
    io.write(failure, '\n', vim.fn.execute('messages'))
    vim.cmd.cquit()
  end
  return
end

assert(next(tests), 'no tests were found')
local failed = 0
for name in vim.spairs(tests) do
  local command = { vim.v.progpath, '--clean', '--headless', '-n', '-l', script, name }
  local result = vim.system(command, { text = true }):wait(TIMEOUT_MS)
  if result.code == 0 then
    io.write('ok    ', name, '\n')
  else
    failed = failed + 1
    io.write('FAIL  ', name, '\n', result.stdout, result.stderr, '\n')
  end
end
os.exit(failed == 0 and 0 or 1)
