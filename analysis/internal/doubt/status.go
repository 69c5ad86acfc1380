package doubt

import (
	"fmt"
	"slices"
	"strings"

	"declog/analysis/edit"
	"declog/analysis/internal/prose"
	"declog/analysis/internal/shape"
	"declog/index"
	"declog/index/record"
)

// maxRareWords is how many status words that few records have are asked about one by one. More are likely the start of prose.
const (
	maxRareWords = 4
	fewRecords   = 3
)

// statuses asks what each unknown status of the log means, at the first record that has it.
func (a asker) statuses() (found []Doubt) {
	if !slices.ContainsFunc(a.file.Records, isUnknown) {
		return a.silentRegister()
	}
	var inProse []*index.Record
	words, users := a.unknownWords()
	isRare := func(word string) bool { return len(users[word]) <= fewRecords && !users[word][0].Disputed }
	if common := slices.DeleteFunc(slices.Clone(words), isRare); len(words)-len(common) > maxRareWords {
		for _, word := range words {
			if isRare(word) {
				inProse = append(inProse, users[word]...)
			}
		}
		words = common
	}
	for _, word := range words {
		if first := users[word][0]; first.File == a.file {
			question := fmt.Sprintf("What does the status %s mean? It is that of %s.", prose.Quote(word), prose.Count(len(users[word]), "record"))
			found = append(found, a.askMeaning(word, question, users[word], func(meaning record.Meaning) edit.Plan {
				return listing(word, "words", "statuses", string(meaning))
			}))
		}
	}
	if inProse != nil && inProse[0].File == a.file {
		question := fmt.Sprintf("%d records have words in place of a status. How does a record stand that gives none?", len(inProse))
		found = append(found, a.askDefault(question, inProse))
	}
	return slices.DeleteFunc(found, func(d Doubt) bool { return d.Answers == nil })
}

// silentRegister asks about a file of questions in which none gives a status, since its prose may say which are answered.
func (a asker) silentRegister() []Doubt {
	records := a.file.Records
	shows := func(r *index.Record) bool {
		return r.Kind() != record.Question || r.Status.Text != "" || len(r.Relations) > 0
	}
	if len(records) <= fewRecords || slices.ContainsFunc(records, shows) || index.NamedFor(a.file.Path) != record.Question ||
		a.Members(records[0].Series)[0].File != a.file || a.Config().LogAt(a.file.Path) != nil {
		return nil
	}
	question := fmt.Sprintf("None of these %d questions has a status that declog can read. How does one stand that gives none?", len(records))
	d := a.askDefault(question, records)
	if d.Span, d.Sample = records[0].Heading, a.sample(records); d.Answers == nil {
		return nil
	}
	return []Doubt{d}
}

// unknownWords returns the unknown statuses of the file's log, in order, and the records that have each.
func (a asker) unknownWords() (words []string, users map[string][]*index.Record) {
	type key struct{ *index.Log }
	type usage struct {
		words []string
		users map[string][]*index.Record
	}
	var lax [][]*index.Record // read outside the memo, so that each file depends on them
	for _, series := range a.file.Log.Series {
		if members := a.Members(series); !a.Habits(series).Strict {
			lax = append(lax, members)
		}
	}
	u := index.Memo(a.Snapshot, key{a.file.Log}, func() usage {
		u := usage{users: map[string][]*index.Record{}}
		for _, r := range slices.Concat(lax...) {
			if word := wordOf(r); isUnknown(r) {
				if u.users[word] = append(u.users[word], r); len(u.users[word]) == 1 {
					u.words = append(u.words, word)
				}
			}
		}
		return u
	})
	return u.words, u.users
}

func isUnknown(r *index.Record) bool {
	return r.State() == record.Unknown && !r.Status.Placeholder && wordOf(r) != ""
}

// wordOf returns what configuration would name a record's status by: its word, or all of one that contradicts itself.
func wordOf(r *index.Record) string {
	if r.Disputed {
		return strings.Join(strings.Fields(r.Status.Text), " ")
	}
	return strings.ToLower(strings.Join(strings.Fields(r.Status.Word), " "))
}

func (a asker) askMeaning(topic, question string, records []*index.Record, meaning func(record.Meaning) edit.Plan) Doubt {
	first := records[0]
	d := Doubt{Path: first.File.Path, Topic: "status:" + topic, Span: first.Status.Span, Question: question}
	for _, r := range records[:min(len(records), sampleSize)] {
		d.Sample = append(d.Sample, r.Label+": "+r.Status.Text)
	}
	// One trial shows that the word can be given a meaning, whichever it is.
	meanings := []record.Meaning{record.Accepted, record.Proposed, record.Superseded, record.Deprecated, record.Declined}
	if first.Kind() == record.Question {
		meanings = first.Kind().Meanings()
	}
	trial := meaning(meanings[1])
	if a.Config().LogAt(first.File.Path) == nil { // alone, its file might be no log
		trial = inTurn(describe(first.File.Path), trial)
	}
	if !slices.ContainsFunc(a.try(trial, first.File.Path), func(r *index.Record) bool {
		return r.Heading == first.Heading && r.Status.Meaning == meanings[1]
	}) {
		return d
	}
	for _, m := range meanings {
		title := strings.TrimSuffix(fmt.Sprintf("%s: %s", m, m.State().Words()), ": "+string(m))
		d.Answers = append(d.Answers, Answer{shape.Capital(title), meaning(m)})
	}
	return d
}

// askDefault asks for the default_status of the file that has some records, or else of their log.
func (a asker) askDefault(question string, records []*index.Record) Doubt {
	place := records[0].File.Path
	if records[0].File != records[len(records)-1].File {
		place = records[0].Series.Log.Path
	}
	return a.askMeaning("default", question, records, func(meaning record.Meaning) edit.Plan { return describe(place, "default_status", string(meaning)) })
}
