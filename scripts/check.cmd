@echo off
rem scripts/check.sh for Windows. Usage: scripts\check [--accept] [PROBLEM...]
setlocal
cd /d "%~dp0.."
cargo run --locked --bin ojkit -- snapshot %*
exit /b %errorlevel%
