// Package train has no code of its own. The packages below it are export, serve, mcp and diff, and what those share.
// Its tests use the commands as a trainer does.
package train
