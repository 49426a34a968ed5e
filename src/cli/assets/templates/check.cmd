@echo off
rem scripts/check.sh for Windows. Usage: scripts\check [--accept] [PROBLEM...]
setlocal
cd /d "%~dp0.."
ojkit snapshot %*
exit /b %errorlevel%
