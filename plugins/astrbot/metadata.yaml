name: astrbot_plugin_taskkeel
display_name: Taskkeel
desc: Keeps an agent's long task alive, with its todos, notes and rules in plain files.
version: 0.1.0
author: Taskkeel
astrbot_version: ">=4.27.3"
