# The Go and TypeScript stubs; run it with `make stubs`. Paths start at the repository's root.
version: v2
inputs:
  - directory: proto
plugins:
  - local: .tools/bin/protoc-gen-go
    out: clients/go
    opt: module=nextprobe
  - local: .tools/bin/protoc-gen-go-grpc
    out: clients/go
    opt: module=nextprobe
  - local: clients/typescript/node_modules/.bin/protoc-gen-ts_proto
    out: clients/typescript/src/generated
    opt:
      - importSuffix=.js
      - outputServices=none
      - removeEnumPrefix=true
      - stringEnums=true
      - useExactTypes=false
