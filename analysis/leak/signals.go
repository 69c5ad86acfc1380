package leak

import (
	"sync"

	"declog/analysis/internal/prose"
)

// A signal is one kind of business content. A word such as "refund" or "plan" is as common in
// talk of code as in talk of business, so a topic counts only beside a cue.
type signal struct {
	name    string
	certain prose.Phrases // enough alone
	topic   prose.Phrases
	cue     prose.Phrases
	section prose.Phrases // in a title, these stand in for the topic
	unless  prose.Phrases // these show that a sentence is technical, if it names no buyer
}

const (
	plans      = "free|paid|pro|premium|enterprise|starter|basic|standard|business|team|plus|growth|professional|gold|silver|hobby"
	buyers     = "customer|subscriber|buyer|merchant|shopper"
	periods    = "minute|hour|day|week|month|year"
	regimes    = "gdpr|hipaa|ccpa|sox|pci|soc2|fedramp|lgpd|ferpa|coppa|psd2|iso27001"
	regimeList = regimes + ", soc 2|ii, iso 27001"
	machinery  = "endpoint|webhook|handler|worker|job|queue|cron|retry|timeout"
	// What a team pays to run its software is an engineering concern.
	hosting = "aws|gcp|azure|ec2|s3|rds|instance|cluster|runner|vm|gpu|hosting|infrastructure|egress|bandwidth|tb|ci|token|node|server"
)

var namesBuyer = sync.OnceValue(func() prose.Phrases {
	return prose.Compile(buyers + "|seat, we charge|guarantee, paid|pro|premium|enterprise|starter|business|team plan|tier")
})

// builtIn lists the signals. Where several match as well, the first names the finding.
var builtIn = sync.OnceValue(func() []signal {
	c := prose.Compile
	return []signal{{
		name:    "product-question",
		certain: c("open product|business|pricing|commercial question, product question|decision ~ open|pending|unresolved, should we ~ charge|sell|monetize|monetise, product|sales ~ not|hasn't ~ decided"),
		topic:   c("should|do|will|shall we ~ charge|offer|sell|price|launch|bundle|monetize|monetise|expand, open question, tbd, undecided, not|haven't ~ decided, should ~ " + buyers + "|tier|plan|trial"),
		cue:     c(buyers + "|pricing|price|discount|refund|upsell|freemium|revenue|trial|market|sales, " + plans + " plan|tier|user|account, annual|monthly billing|plan, product team|manager|owner"),
		section: c("open|product|business|unresolved question"),
	}, {
		name: "pricing",
		certain: c("<money> ~ per|a|each month|mo|year|yr|annum|seat|user|licence|license, <money> monthly|annually|yearly, priced at|from, " +
			"plan|tier|subscription|membership ~ <money>, we charge ~ <money>|<percent>, <percent> discount|commission|surcharge, get|receive <percent> off, <number> day free trial"),
		topic: c("<money>, " + plans + " plan|tier, free trial|user|account, annual|yearly billing|plan|subscription, discount|overage|paywall|upsell|freemium, billed|charged|priced|pricing ~ annually|monthly|yearly|seat|usage, list price, trial ~ <number> day"),
		cue: c(buyers + "|seat|cost|price|fee|charge|charged|pay|billed|subscription|upgrade|downgrade|unlimited, <money>, <percent> off, month free, " +
			"include|get|allow|limited|capped|last ~ <number>, up to <number>, only available, available only, we offer"),
		section: c("pricing|price, subscription|billing plan|tier"),
		unless:  c(hosting),
	}, {
		name: "customer-policy",
		certain: c("refund|cancellation policy is|allow|state, money back, full|partial|prorated|no refund, non refundable, nonrefundable, refund|refunded ~ within|after ~ <number>, " +
			"<percent> uptime|availability ~ sla|guarantee, guarantee|promise|commit ~ <percent> ~ uptime|availability, sla ~ <percent>, " + buyers + " ~ entitled|eligible"),
		topic: c("refund|refunded|refundable|chargeback|warranty|sla, service level agreement, service credit, cancellation fee|policy|notice, return policy, grace|notice period, " +
			buyers + " ~ cancel|return|get|receive, support ~ respond|response|reply|answer"),
		cue:     c("<number> ~ " + periods + ", <percent>, <money>, " + buyers + " can|may|must|who|cannot, entitled|eligible|guaranteed, any time, anytime, business day|hour, we offer|promise|issue|grant|guarantee, never|not refunded|refundable"),
		section: c("refund|cancellation|return|support|customer policy, refund, sla, service level"),
		unless:  c("pod|container|sigterm|shutdown|gas|kubernetes|deprecation|deprecated|http|" + machinery),
	}, {
		name: "persona",
		certain: c("buyer|customer|marketing persona, primary|secondary persona, our target|main|key persona, our target user|audience is|are, ideal customer, target customer|market|segment|buyer|demographic, " +
			"our ~ " + buyers + " are ~ business|company|team|manager|owner|firm|freelancer|startup|enterprise"),
		topic: c("persona|icp, customer|market segment, our target|typical|primary|core audience|user|customer"),
		cue: c(buyers + "|manager|owner|founder|director|accountant|freelancer|executive|cfo|cto|ceo|smb|employee|budget|demographic|buy, " +
			"year old, aged <number>, mid market, small business, pain point, non technical"),
		section: c("persona, target customer|market, customer segment"),
	}, {
		name: "compliance",
		certain: c("we|we're|our ~ " + regimes + " ~ compliant|certified|certification|audited, we|we're|our ~ soc|iso <number> ~ compliant|certified|certification|audited|report, " +
			"compliance posture, we ~ data controller|processor"),
		topic: c(regimeList + ", data processing agreement, data residency, business associate agreement, regulator"),
		cue: c(buyers + "|compliant|certified|certification|comply|attestation|auditor|audited|obligation|legal|lawful|contract|sign|pursue|pursuing, " +
			"we ~ must|are|not|hold|retain|keep|store|maintain, require ~ us|we, subject to, in|of scope, <number> ~ " + periods),
		section: c("compliance posture, regulatory"),
		unless:  c(machinery),
	}, {
		name: "product-scope",
		certain: c("product scope|vision|strategy|positioning is, go to market, we ~ not|never|only|don't|won't sell to|in, " +
			"product ~ not|never|only|won't|doesn't ~ support|serve|offer|cover|include|target, out of scope for the|our|this product"),
		topic:   c("out|not of|in scope, in scope, we ~ not|never|only|don't|won't ~ support|serve|offer|target|build, product does|will not, product doesn't|won't, roadmap, we ~ launch|expand"),
		cue:     c(buyers + "|market|b2b|b2c|smb|revenue|sales|reseller|payroll, the|our product, small business, for the mvp|launch, " + plans + " plan|tier"),
		section: c("product scope|vision|strategy|roadmap"),
	}, {
		name:    "commercial-reason",
		certain: c("revenue share|sharing, reseller|partnership|commercial agreement|deal, we negotiated ~ rate|discount|fee|price|deal|contract, close|win|won ~ enterprise ~ deal"),
		topic:   c("chose|chosen|picked|selected|integrate|integrated|integration|partnered|switched|adopted, we use|added|support ~ because"),
		cue: c("revenue|upsell|partnership|prospect|commission, sales team|asked|need|pipeline, lower|cheaper|better ~ fee|pricing, fee ~ lower|cheaper, transaction|processing|interchange fee, negotiated ~ rate|discount|fee|price, volume discount, " +
			"biggest|largest|enterprise|key|paying customer|account, " + buyers + " demanded|demand|asked|insisted|require|required, market share, customer churn, conversion rate, close|win ~ deal"),
		section: c("business|commercial case|reason|rationale"),
	}}
})
