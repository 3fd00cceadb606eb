@echo off
rem For Command Prompt and PowerShell. Sets up what is missing, then runs `hotfoot ARGS` (default: demo).
setlocal
set "python=python"
where py >nul 2>nul && set "python=py -3"
%python% "%~dp0start.py" %*
exit /b %errorlevel%
