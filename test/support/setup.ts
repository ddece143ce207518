// Tests must not depend on the locale or the Taskkeel settings of whoever runs them.
for (const name of Object.keys(process.env)) {
  if (/^(TASKKEEL_|LLM_|ANTHROPIC_|LANGSMITH_|LANGCHAIN_|CLAUDE_|LC_|GIT_)/.test(name)) delete process.env[name];
}
process.env.LANG = "C.UTF-8";
