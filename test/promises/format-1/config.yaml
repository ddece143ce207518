language: en
require_checks: true
