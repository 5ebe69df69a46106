from lesk.cli import main

main()
