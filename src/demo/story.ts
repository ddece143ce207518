import type { Language } from "../messages/language.js";

// What the demo's scripted agent says and writes. None of it happened.

const en = {
  agent: "Scripted agent",
  request: "Some customers are charged twice at checkout. Find out why and fix it.",
  approval: "Yes, but keep the gateway's timeout at 30 seconds.",
  reproduced: "The new test fails as expected: a timeout leads to two charges. The key goes into retry.ts next.",
  limit: "Usage limit reached",
  carryOn: "Carry on",
  carriedOn: "The last session left the worker test failing. I'll add the key, and keep the timeout at 30 seconds.",
  title: "Stop duplicate charges at checkout",
  tags: ["payments", "bug"],
  rules: ["Never touch the billing tables directly", "Keep the public API as it is"],
  todos: [
    "Trace the retry path in the payment worker",
    "Reproduce the duplicate charge in a test",
    "Add an idempotency key to each payment",
    "Reject repeated keys in the API",
    "Update the runbook",
  ],
  research:
    "## What goes wrong\n\nThe worker retries after a **timeout**, but the first charge may have gone through.\n\n" +
    "- `retry.ts` makes a new request id on every attempt\n- The gateway honours an `Idempotency-Key` header for 24 hours",
  design:
    "## One key an order\n\n| Where | Change |\n|---|---|\n| Worker | Derive the key from the order id |\n| API | Answer a repeated key with the first result |",
  note: "The gateway's sandbox forgets keys after a minute, so tests must not sleep.",
  planned: "I have the cause and a plan. Shall I go on?",
  done: "Duplicate charges are fixed and tested. The runbook's link check was not run.",
  /** A title, a tag and a note for each task in the archive. */
  past: [
    ["Speed up the order search", "performance", "A partial index on open orders cut the query from 900 ms to 12 ms."],
    [
      "Fix garbled CSV exports",
      "bug",
      "Spreadsheets guess the encoding unless the file starts with a byte order mark.",
    ],
    ["Review the rate limiter", "review", "Refill from the server's clock: the nodes drift by up to a second."],
    ["Move sessions to Redis", "infra", "Keys need a prefix for each environment, since staging shares the cluster."],
    ["Refund partial orders", "payments", "Round each line before summing, or the refund is off by a cent."],
    ["Upgrade the test runner", "infra", "Fake timers no longer cover setImmediate by default."],
    ["Retry failed webhooks", "payments", "Back off up to an hour, and give up after a day."],
  ],
};

const zh: typeof en = {
  agent: "脚本智能体",
  request: "有些顾客结账时被扣了两次款。请查明原因并修复。",
  approval: "可以，但网关的超时要保持 30 秒。",
  reproduced: "新测试如期失败：一次超时导致两次扣款。接下来在 retry.ts 里加上幂等键。",
  limit: "已达到用量上限",
  carryOn: "继续",
  carriedOn: "上一个会话留下了失败的任务测试。我来加上幂等键，超时仍保持 30 秒。",
  title: "修复结账时的重复扣款",
  tags: ["支付", "缺陷"],
  rules: ["不要直接改动账单表", "公开 API 保持不变"],
  todos: [
    "梳理支付任务的重试路径",
    "用测试复现重复扣款",
    "为每笔支付加上幂等键",
    "在 API 中拒绝重复的键",
    "更新运维手册",
  ],
  research:
    "## 问题所在\n\n任务在**超时**后会重试，但第一次扣款可能已经成功。\n\n- `retry.ts` 每次尝试都会生成新的请求 id\n- 网关会在 24 小时内识别 `Idempotency-Key` 请求头",
  design:
    "## 一单一键\n\n| 位置 | 改动 |\n|---|---|\n| 任务 | 由订单号生成幂等键 |\n| API | 重复的键返回第一次的结果 |",
  note: "网关沙箱一分钟后就会忘记幂等键，所以测试里不能等待。",
  planned: "原因和方案都清楚了。要继续吗？",
  done: "重复扣款已修复并通过测试。运维手册的链接检查没有运行。",
  past: [
    ["加快订单搜索", "性能", "给未完成订单加部分索引后，查询从 900 毫秒降到 12 毫秒。"],
    ["修复 CSV 导出乱码", "缺陷", "文件开头没有字节顺序标记时，表格软件会自己猜编码。"],
    ["评审限流器", "评审", "要按服务器的时钟补充令牌：各节点最多相差一秒。"],
    ["把会话迁到 Redis", "基础设施", "预发环境共用集群，所以键要带环境前缀。"],
    ["支持部分退款", "支付", "先逐行取整再求和，否则退款会差一分钱。"],
    ["升级测试框架", "基础设施", "假定时器默认不再包含 setImmediate。"],
    ["重试失败的回调", "支付", "退避间隔最长一小时，一天后放弃。"],
  ],
};

export const STORIES: Record<Language, typeof en> = { en, zh };
