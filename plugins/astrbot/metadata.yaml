name: astrbot_plugin_taskkeel
display_name: Taskkeel
short_desc: 让智能体的长任务不断线。Keeps an agent's long task alive.
desc: >-
  让智能体的长任务不断线：待办、笔记和规则都保存在普通文件里，可直接沿用 irmia_task_scaffold 的数据。
  Keeps an agent's long task alive, with its todos, notes and rules in plain files.
# Filled in from package.json when the plugin is built.
version: ""
author: Taskkeel
# AstrBot fetches updates from here, so only `npm run build:astrbot -- --repo <address>` fills it in.
repo: ""
category: productivity
tags: [任务, 待办, 智能体, todo, agent]
astrbot_version: ">=4.27.3"
