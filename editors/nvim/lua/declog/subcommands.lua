--- The subcommands of :Declog.
local report = require('declog.report')
local server = require('declog.server')

---@class declog.Record
---@field address string
---@field id string
---@field kind string
---@field title string
---@field status string
---@field standing string?
---@field summary string? in the result of a search, or of why
---@field caveat string? likewise
---@field reason string? in the result of why
---@field log string
---@field uri string
---@field range lsp.Range

---@class declog.Place
---@field path string
---@field uri string

---@class declog.Log : declog.Place
---@field files table<string, declog.Place[]> by kind, the files among which its records are shared out
---@field records declog.Record[]

---@alias declog.Subcommand fun(client: vim.lsp.Client, text: string?)

---@param count integer
---@param noun string
local function counted(count, noun)
  return ('%d %s%s'):format(count, noun, count == 1 and '' or 's')
end

--- Lets the user choose, unless there is nothing to choose between.
---@generic T
---@param items T[]
---@param options { prompt: string, format_item: (fun(item: T): string)? }
---@param on_choice fun(item: T?) gets nil if there are no items, and is not called on a cancel
local function choose(items, options, on_choice)
  if #items < 2 then
    return on_choice(items[1])
  end
  vim.ui.select(items, options, function(item)
    if item then
      on_choice(item)
    end
  end)
end

---@param client vim.lsp.Client
---@param on_logs fun(logs: declog.Log[])
local function with_logs(client, on_logs)
  server.execute(client, 'declog.records', {}, function(result)
    on_logs(result.logs)
  end)
end

---@param log declog.Log?
---@return string[]
local function kinds_in(log)
  local kinds = {}
  for _, record in ipairs(log and log.records or {}) do
    if not vim.list_contains(kinds, record.kind) then
      table.insert(kinds, record.kind)
    end
  end
  return kinds
end

--- Returns the files that a new record may go to. In a log that is split by topic, the open one is the only choice.
---@param log declog.Log?
---@param kind string?
---@return declog.Place[]
local function files_for(log, kind)
  local files = log and log.files[kind] or {}
  local open = vim.iter(files):find(function(file)
    return vim.fs.normalize(vim.uri_to_fname(file.uri)) == vim.fs.normalize(vim.api.nvim_buf_get_name(0))
  end)
  return open and { open } or files
end

---@param place declog.Place
local function path_of(place)
  return place.path
end

---@type declog.Subcommand
local function new(client, title)
  if not title then
    return vim.ui.input({ prompt = 'Title: ' }, function(answer)
      if answer then
        new(client, answer)
      end
    end)
  end
  with_logs(client, function(logs)
    choose(logs, { prompt = 'Log', format_item = path_of }, function(log)
      choose(kinds_in(log), { prompt = 'Kind of record' }, function(kind)
        choose(files_for(log, kind), { prompt = 'File', format_item = path_of }, function(file)
          local place = file or log or {}
          local argument = { title = title, kind = kind, log = place.path, uri = place.uri }
          server.execute(client, 'declog.new', argument, server.save)
        end)
      end)
    end)
  end)
end

---@type declog.Subcommand
local function fix(client, rule)
  server.execute(client, 'declog.fixAll', { rule = rule }, function(result)
    if result.fixed == 0 then
      return server.notify('nothing has a safe fix')
    end
    server.save(result)
    server.notify(('fixed %s in %s'):format(counted(result.fixed, 'problem'), counted(#result.files, 'file')))
  end)
end

---@type declog.Subcommand
local function review(client)
  server.execute(client, 'declog.review', { withRoot = true }, report.show)
end

---@type declog.Subcommand
local function diff(client, base)
  server.execute(client, 'declog.diff', { base = base }, report.show)
end

---@param record declog.Record
local function name_of(record)
  local standing = record.caveat or record.standing or record.status
  return ('%s  %s%s'):format(record.id, record.title, standing ~= '' and (' [%s]'):format(standing) or '')
end

--- Lets the user choose a record. Its row has its log, if they are not all of one.
---@param records declog.Record[]
---@param prompt string
---@param on_choice fun(record: declog.Record)
local function pick(records, prompt, on_choice)
  local one_log = vim.iter(records):all(function(record)
    return record.log == records[1].log
  end)
  ---@param record declog.Record
  local function row_of(record)
    local log = one_log and '' or vim.fn.fnamemodify(vim.uri_to_fname(record.log), ':~:.') .. '  '
    local reason = record.reason and ('  (%s)'):format(record.reason) or ''
    local row = log .. name_of(record) .. reason .. (record.summary and '  ' .. record.summary or '')
    local room = vim.o.columns - 6
    -- The built-in picker wraps a long row, which hides where the next begins.
    return vim.fn.strchars(row) > room and vim.fn.strcharpart(row, 0, room - 1) .. '…' or row
  end
  vim.ui.select(records, { prompt = prompt, format_item = row_of }, function(record)
    if record then
      on_choice(record)
    end
  end)
end

---@param client vim.lsp.Client
---@param prompt string
---@param on_choice fun(record: declog.Record)
local function pick_any(client, prompt, on_choice)
  with_logs(client, function(logs)
    local records = {}
    for _, log in ipairs(logs) do
      vim.list_extend(records, log.records)
    end
    if #records == 0 then
      return server.notify('there are no records here; :Declog new starts a log')
    end
    pick(records, prompt, on_choice)
  end)
end

---@param client vim.lsp.Client
---@return fun(record: declog.Record)
local function jumper(client)
  return function(record)
    vim.lsp.util.show_document({ uri = record.uri, range = record.range }, client.offset_encoding, { focus = true })
  end
end

---@type declog.Subcommand
local function list(client)
  pick_any(client, 'Records', jumper(client))
end

---@type declog.Subcommand
local function history(client, id)
  local cursor = vim.lsp.util.make_position_params(0, client.offset_encoding)
  local uri = vim.lsp.buf_is_attached(0, client.id) and cursor.textDocument.uri or nil
  local argument = { uri = uri, position = cursor.position, record = id }
  server.execute(client, 'declog.history', argument, report.show, function()
    pick_any(client, 'Whose history?', function(record)
      server.execute(client, 'declog.history', { uri = record.uri, record = record.address }, report.show)
    end)
  end)
end

---@type declog.Subcommand
local function search(client, words)
  if not words then
    return vim.ui.input({ prompt = 'Search: ' }, function(answer)
      if answer then
        search(client, answer)
      end
    end)
  end
  server.execute(client, 'declog.search', { query = words }, function(result)
    if result.total == 0 then
      return server.notify(('no record matches %q'):format(words))
    end
    pick(result.records, 'Records', jumper(client))
  end)
end

---@type declog.Subcommand
local function why(client, path)
  local file = vim.fn.fnamemodify(path or vim.api.nvim_buf_get_name(0), ':~:.')
  if file == '' then
    return server.notify('open the file that you mean, or give its path')
  end
  server.execute(client, 'declog.why', { uri = vim.uri_from_fname(vim.fs.abspath(file)) }, function(result)
    local untied = ('no record names %s, and it cites none; one may still apply'):format(file)
    if #result.records == 0 then
      return server.notify(untied)
    end
    pick(result.records, result.untied and untied or 'What was decided about ' .. file, jumper(client))
  end)
end

---@type table<string, declog.Subcommand>
return {
  diff = diff,
  fix = fix,
  history = history,
  list = list,
  new = new,
  review = review,
  search = search,
  why = why,
}
