# postc: slow
# postc: keeps
"""PyYAML's Python, and its extension on the libyaml that postc carries."""

import yaml

TEXT = """
base: &base {rate: 2.5, pins: [4, 0x11], since: 2024-02-29}
shed:
  <<: *base
  note: |
    größer
    als 🚀
"""

for loader, dumper in [(yaml.SafeLoader, yaml.SafeDumper), (yaml.CSafeLoader, yaml.CSafeDumper)]:
    settings = yaml.load(TEXT, Loader=loader)
    print(settings)
    print(yaml.dump(settings, Dumper=dumper))
    try:
        yaml.load("pins: [4, 17", Loader=loader)
    except yaml.MarkedYAMLError as error:
        print(error.problem, error.problem_mark.line)
