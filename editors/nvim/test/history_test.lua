local editor = require('editor')

local decisions = 'decisions/architecture.md'

local function git(...)
  local result = vim.system({ 'git', '-c', 'user.name=Tester', '-c', 'user.email=tester@example.com', ... }):wait()
  assert(result.code == 0, result.stderr)
end

--- Commits the fixture on main, and a new record on a branch.
local function branch()
  git('init', '--initial-branch=main')
  git('add', '--all')
  git('commit', '--message=Start the log')
  git('checkout', '-b', 'topic')
  vim.fn.writefile({ '', '### D-9: Cache in memory', '- **Decision:** Keep a cache.' }, decisions, 'a')
  git('commit', '--all', '--message=Add a cache')
end

return {
  [':Declog history tells of the record at the cursor, or of a named one'] = function()
    branch()
    editor.open(decisions)
    editor.go_to('Keep a cache')
    vim.cmd('Declog history')
    editor.await_text('# History of D-9 Cache in memory')
    editor.await_text('Add a cache')
    vim.cmd.close()
    vim.cmd('Declog history D-1')
    editor.await_text('Start the log')
    vim.cmd.close()
    editor.go_to('# Architecture')
    editor.will_pick('Q-2')
    vim.cmd('Declog history')
    editor.await_text('# History of Q-2')
  end,

  ['a quick fix finishes a merge'] = function()
    branch()
    vim.fn.writefile({ '// See D-9.' }, 'store/store.go', 'a')
    git('commit', '--all', '--message=Cite it')
    git('checkout', 'main')
    vim.fn.writefile({ '', '### D-9: Sign each job', '- **Decision:** Sign it.' }, decisions, 'a')
    git('commit', '--all', '--message=Sign')
    assert(not pcall(git, 'merge', 'topic'), 'there is no conflict')
    editor.open(decisions)
    editor.await_diagnostic('merge-conflict')
    editor.go_to('<<<<<<<')
    editor.will_pick('Merge the log')
    editor.press('gra')
    editor.await_text('### D-10: Cache in memory')
    editor.await_no_diagnostic('merge-conflict')
    editor.await('the citation to be saved', function()
      return vim.list_contains(vim.fn.readfile('store/store.go'), '// See D-10.')
    end)
  end,

  [':Declog diff shows what the branch changes, and opens a record'] = function()
    branch()
    editor.open(decisions)
    vim.cmd('Declog diff')
    editor.await_text('compared with `main`')
    editor.go_to('Cache in memory: added')
    editor.press('<CR>')
    editor.await_cursor_on('### D-9: Cache in memory')
    vim.cmd('Declog diff no-such-branch')
    editor.await_message('git knows no commit "no-such-branch"')
  end,
}
