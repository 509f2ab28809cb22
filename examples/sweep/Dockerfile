# From the repository's root:
#   CGO_ENABLED=0 GOOS=linux go build -o examples/sweep/mote ./cmd/mote
#   docker build -t mote:local examples/sweep
FROM scratch
COPY mote /mote
ENTRYPOINT ["/mote"]
