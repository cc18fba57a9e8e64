import { test } from "bun:test"
import { checkCalls } from "../../support/fixture"

test.each([
  ["pytest.toml", '[pytest]\npythonpath = ["my code"]'],
  [".pytest.toml", '[pytest]\npythonpath = ["my code"]'],
  ["pytest.ini", "[pytest]\npythonpath =\n  # first\n  gone\n\n  'my code'"],
  [".pytest.ini", '[pytest]\npythonpath: "my code"'],
  ["pyproject.toml", '[tool.pytest]\npythonpath = ["my code"]'],
  ["pyproject.toml", "[tool.pytest.ini_options]\npythonpath = \"gone 'my code'\""],
  ["tox.ini", "[tox]\n[pytest]\npythonpath = my\\ code"],
  ["setup.cfg", '[tool:pytest]\npythonpath = "my code"'],
])("pytest's pythonpath is read from %s", (name, text) =>
  checkCalls(`
// file: ${name}
${text}
// file: my code/tolls.py
// file: tolls.py
// file: tests/tolls.py
// file: tests/unit/test_tolls.py
import /*import:my code/tolls.py*/tolls
  `),
)

test("pytest reads one config, and puts the folders of a test and of each conftest before its pythonpath", () =>
  checkCalls(`
    // file: a/pytest.ini
    // file: a/tox.ini
    [pytest]
    pythonpath = code
    // file: a/code/tolls.py
    // file: a/test_a.py
    import /*import:none*/tolls
    // file: b/pytest.ini
    [pytest]
    pythonpath = code
    // file: b/code/near.py
    // file: b/code/shared.py
    // file: b/tests/conftest.py
    // file: b/tests/shared.py
    // file: b/tests/unit/near.py
    // file: b/tests/unit/test_b.py
    import /*import:b/tests/unit/near.py*/near
    import /*import:b/tests/shared.py*/shared
  `))

test.each([
  ["pyproject.toml", '[tool.setuptools]\npackage-dir = { "forge.iron" = "code/forge/iron" }'],
  ["pyproject.toml", '[tool.poetry]\npackages = [{ include = "forge", from = "code" }]'],
  ["pyproject.toml", '[tool.hatch.build.targets.wheel]\npackages = ["code/forge/"]'],
  ["pyproject.toml", '[tool.hatch.build.targets.wheel.sources]\n"code/forge" = "forge"'],
  ["setup.cfg", "[options]\npackage_dir = other = x, = code"],
  ["setup.cfg", "[options]\npackage_dir =\n\n  forge = code/forge"],
  ["setup.py", 'setup(packages=find_namespace_packages(include=["forge*"], where="code"))'],
  ["setup.py", 'setup(package_dir={\n  "": "code"  # all of it\n})'],
])("another project's source root is read from %s: %j", (name, text) =>
  checkCalls(`
// file: smithy/${name}
${text}
// file: smithy/code/forge/iron/anvil.py
// file: app/main.py
import /*import:smithy/code/forge/iron/anvil.py*/forge.iron.anvil
  `),
)

test("a namespace package may hold only folders, and its modules do not hide a library", () =>
  checkCalls(`
    // file: pyproject.toml
    [project]
    dependencies = ["Redis[hiredis]>=5"]
    // file: src/acme/cloud/logging.py
    // file: src/acme/cloud/redis.py
    // file: src/acme/cloud/store/__init__.py
    def /*def:put*/put(): ...
    // file: src/acme/cloud/main.py
    import /*import:none*/logging
    import /*import:none*/redis
    from acme import cloud
    cloud.store./*call:put*/put()
    // file: app/celery.py
    from celery import Celery
    def Celery2(): /*call:none*/Celery()
    // file: app/json.py
    import json
    // file: app/secrets.py
    // file: app/run.py
    import /*import:none*/json
    import /*import:app/secrets.py*/secrets
    // file: app/jobs/run.py
    import /*import:none*/secrets
  `))

test("a package ends the search unless it extends its path, and another project's tests are not installed", () =>
  checkCalls(`
    // file: a/setup.py
    // file: a/src/open/__init__.py
    __path__ = __import__("pkgutil").extend_path(__path__, __name__)
    // file: a/src/shut/__init__.py
    // file: a/tests/helpers.py
    // file: a/main.py
    import /*import:b/src/open/door.py*/open.door
    from open import /*import:b/src/open/door.py*//*import:a/src/open/__init__.py*/door
    import /*import:none*/shut.door
    import /*import:b/src/single.py*/single
    import /*import:a/tests/helpers.py*/tests.helpers
    // file: b/setup.py
    // file: b/src/open/__init__.py
    // file: b/src/open/door.py
    // file: b/src/shut/door.py
    // file: b/src/single.py
    // file: b/tests/__init__.py
    // file: b/tests/helpers.py
  `))

test("no folder under a declared source root is a root itself", () =>
  checkCalls(`
    // file: pyproject.toml
    [tool.hatch.build.targets.wheel]
    packages = ["src/acme"]
    // file: src/acme/wire/json/__init__.py
    // file: src/acme/wire/grpc/__init__.py
    // file: src/acme/wire/grpc/sender.py
    import /*import:none*/grpc
    import /*import:none*/json
    import /*import:src/acme/wire/json/__init__.py*/acme.wire.json
  `))
