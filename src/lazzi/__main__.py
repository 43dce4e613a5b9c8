from lazzi.cli.main import main

main()
