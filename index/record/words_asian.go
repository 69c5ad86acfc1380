package record

var chinese = lexicon{
	statuses: map[Meaning]string{
		Accepted: "已接受, 接受, 已采纳, 采纳, 已採納, 採納, 已采用, 采用, 已採用, 已通过, 通过, 已通過, 已批准, 批准, 已核准, 已确认, 已確認, 已确定, 已决定, 已決定, 已决策, " +
			"已定, 已实施, 已實施, 已实现, 已實作, 已落地, 已完成, 已生效, 生效, 有效, 现行",
		Proposed: "提议, 已提议, 提議, 已提議, 提案, 建议, 拟议, 待定, 待决, 待确认, 暂缓, 搁置", Draft: "草案, 草稿", InReview: "评审中, 审核中, 讨论中, 討論中, 待评审, 待审",
		Unanswered: "待解决, 未决", Superseded: "已被取代, 被取代, 已取代, 已被替代, 被替代, 已替代, 已替换",
		Deprecated: "已废弃, 废弃, 已廢棄, 已弃用, 弃用, 已棄用, 已废止, 已廢止, 已过时, 已失效, 已作废, 作废",
		Declined:   "已拒绝, 拒绝, 已拒絕, 已否决, 否决, 已驳回, 未采纳, 不采纳", Withdrawn: "已撤回, 撤回, 已撤销, 已取消", Resolved: "已解决, 已解決, 已关闭",
	},
	fields: map[Key]string{
		StatusKey: "状态, 狀態, 决策状态, 当前状态", DateKey: "日期, 时间, 時間, 决策日期, 決策日期, 创建日期, 创建时间, 决策时间",
		OwnerKey: "负责人, 負責人, 作者, 决策者, 決策者, 决策人", TitleKey: "标题, 標題",
		DecisionKey: "决策, 決策, 决定, 决策结果, 决策内容, 决议", ContextKey: "背景, 上下文, 动机, 背景与问题", proseKey: "理由, 原因, 后果, 後果, 影响, 代价",
	},
	relations: map[RelationType]string{
		Supersedes: "取代, 替代, 取代了, 替代了", SupersededBy: "已被取代 →, 被取代, 被替代, 被取代于", Amends: "修订, 修訂", AmendedBy: "被修订",
	},
	inPart: "部分, 已部分",
}

var japanese = lexicon{
	statuses: map[Meaning]string{
		Accepted: "承認済み, 承認, 採用, 採択, 受理, 受諾, 決定, 確定, 実装済, 適用済, 合意, 履行済み",
		Proposed: "提案中, 提案済, 保留, 承認待ち, 未決定", Draft: "ドラフト, 下書き", InReview: "レビュー中, 検討中, 議論中", Unanswered: "未解決",
		Superseded: "置き換え済み, 置き換え, 置換, 代替", Deprecated: "非推奨, 廃止", Declined: "却下, 棄却, 不採用, 否決, 見送り, 採用しない", Withdrawn: "取り下げ, 破棄, 撤回済",
		Resolved: "解決済み, 解決",
	},
	fields: map[Key]string{
		StatusKey: "ステータス, 状態", DateKey: "日付, 決定日, 作成日, 日時", OwnerKey: "担当者, 決定者, 作成者, 著者", TitleKey: "タイトル",
		DecisionKey: "決定, 決定事項, 決定内容, 意思決定", ContextKey: "コンテキスト, 文脈, 動機", proseKey: "結果, 影響, 根拠",
	},
	relations: map[RelationType]string{Supersedes: "置き換え対象, 置換対象", SupersededBy: "置き換え済み →, 置き換え先, 後継", Amends: "改訂対象"},
	inPart:    "一部, 部分的に",
}

var korean = lexicon{
	statuses: map[Meaning]string{
		Accepted: "승인됨, 승인, 채택, 수락, 수용, 확정, 결정됨, 적용, 구현, 완료",
		Proposed: "제안됨, 제안, 보류, 대기, 승인 대기", Draft: "초안", InReview: "검토 중, 검토, 논의", Unanswered: "미해결",
		Superseded: "대체됨, 대체", Deprecated: "폐기됨, 폐기, 폐지", Declined: "거부됨, 거부, 기각, 반려, 거절", Withdrawn: "철회됨, 철회", Resolved: "해결됨, 해결",
	},
	fields: map[Key]string{
		StatusKey: "상태", DateKey: "날짜, 일자, 결정일, 작성일, 일시", OwnerKey: "담당자, 결정자, 작성자", TitleKey: "제목",
		DecisionKey: "결정, 결정 사항, 결정 내용", ContextKey: "컨텍스트, 맥락, 배경, 동기", proseKey: "결과, 근거, 이유, 영향",
	},
	relations: map[RelationType]string{Supersedes: "대체 대상, 대체함", SupersededBy: "대체됨 →", Amends: "개정 대상"},
	inPart:    "부분, 일부, 부분적으로",
}
